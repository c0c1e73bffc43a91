"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { paged, trpc } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Empty } from "@/app/_components/states";
import { Inbox } from "@/app/_inbox/inbox";
import { labelled } from "@/app/_inbox/queue-row";
import { type RepairBatch, RepairDialog, repairName, repairs } from "@/app/_request/repair-dialog";

export default function IncidentsPage(): ReactNode {
  const t = useTranslations();
  const [batch, setBatch] = useState<RepairBatch>();
  const query = useInfiniteQuery(trpc.incident.list.infiniteQueryOptions({}, paged));
  return (
    <>
      <Inbox
        title={t("shell.nav.incidents")}
        query={query}
        lineOf={({ request, step, reason, raisedAt }) => ({
          request,
          at: raisedAt,
          note: `${step} · ${t(`incidents.reasons.${reason}`)}`,
          badge: false,
        })}
        empty={<Empty icon={ShieldCheck} title={t("incidents.empty")} hint={t("incidents.emptyHint")} />}
        bulk={{
          takes: () => true,
          actions(selected) {
            const reasons = selected.map(({ reason }) => reason);
            return repairs
              .filter((how) => selected.every((incident) => incident.repairs.includes(how)))
              .map((how) => (
                <Button key={how} onClick={() => setBatch({ how, reasons, items: labelled(selected) })}>
                  {t(`incidents.repairs.${repairName(how, reasons)}.label`)}
                </Button>
              ));
          },
        }}
      />
      {batch && <RepairDialog batch={batch} onClose={() => setBatch(undefined)} />}
    </>
  );
}
