"use client";

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Pencil, Plus, UserRoundCog } from "lucide-react";
import { DateTime } from "luxon";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useMe } from "@/app/_api/me";
import { useNames } from "@/app/_api/names";
import { api, paged, trpc } from "@/app/_api/trpc";
import { useAddress } from "@/app/_components/address";
import { Avatar } from "@/app/_components/avatar";
import { Button, IconButton } from "@/app/_components/button";
import { exactly } from "@/app/_components/moment";
import { Paged } from "@/app/_components/paged";
import { RemoveButton } from "@/app/_components/remove-button";
import { Row, Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty } from "@/app/_components/states";
import { useFlowTitles } from "./flow-titles";
import { type Rule, StandInDialog } from "./stand-in-dialog";

export default function StandInsPage(): ReactNode {
  const t = useTranslations("standIns");
  const format = useFormatter();
  const me = useMe();
  // An administrator manages someone else's stand-ins here too.
  const [{ holder: named }] = useAddress<"holder">();
  const other = named === me.username ? undefined : named;
  const nameOf = useNames(other ? [other] : []);
  const name = other && nameOf(other);
  const { titleOf } = useFlowTitles();
  const [dialog, setDialog] = useState<{ rule?: Rule }>();
  const zone = useQuery(trpc.directory.calendar.queryOptions()).data?.timeZone;
  const rules = useInfiniteQuery(trpc.processSurrogate.page.infiniteQueryOptions({ holder: other }, paged));

  /** Shows midnight as a date alone. `until` is exclusive, so callers shift it by -1 ms to get the last day covered. */
  function time(at: string, shiftMs = 0): string {
    const moment = DateTime.fromISO(at, { zone });
    return moment.equals(moment.startOf("day"))
      ? format.dateTime(moment.toMillis() + shiftMs, { dateStyle: "medium", timeZone: zone })
      : format.dateTime(moment.toMillis(), exactly);
  }

  return (
    <Screen
      title={name ? t("othersTitle", { name }) : t("title")}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setDialog({})}>
          {t("add")}
        </Button>
      }
    >
      <Paged
        query={rules}
        empty={
          <Empty
            icon={UserRoundCog}
            title={name ? t("othersEmpty", { name }) : t("empty")}
            hint={t(name ? "othersHint" : "hint")}
          />
        }
      >
        {(items) => (
          <Rows>
            {items.map((rule) => {
              const { id, holder, holderName, deputyName, flows, from, until, enabled } = rule;
              const managed = other !== undefined || holder === me.username;
              return (
                <Row
                  key={id}
                  lead={<Avatar name={managed ? deputyName : holderName} />}
                  title={
                    other
                      ? t("forOther", { name: deputyName, holder: holderName })
                      : managed
                        ? t("forMe", { name: deputyName })
                        : t("byMe", { name: holderName })
                  }
                  facts={[
                    !enabled && t("off"),
                    until !== null && Date.parse(until) <= Date.now() && t("over"),
                    flows.length === 0 ? t("allFlows") : format.list(flows.map(titleOf)),
                    from && t("since", { time: time(from) }),
                    until ? t("until", { time: time(until, -1) }) : t("noEnd"),
                  ]}
                >
                  {managed && (
                    <>
                      <IconButton
                        icon={Pencil}
                        label={t("editFor", { name: deputyName })}
                        onClick={() => setDialog({ rule })}
                      />
                      <RemoveButton
                        item={deputyName}
                        remove={(key) => api.processSurrogate.remove.mutate({ id, ...key })}
                      />
                    </>
                  )}
                </Row>
              );
            })}
          </Rows>
        )}
      </Paged>
      {dialog && zone && (
        <StandInDialog rule={dialog.rule} holder={other} zone={zone} onClose={() => setDialog(undefined)} />
      )}
    </Screen>
  );
}
