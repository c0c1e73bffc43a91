"use client";

import { useQuery } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Button, LinkButton } from "@/app/_components/button";
import { Row, Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty, Loaded } from "@/app/_components/states";

export default function UnheldPage(): ReactNode {
  const t = useTranslations();
  // This reads every open request, so it is not repeated whenever the window gets the focus.
  const query = useQuery(trpc.processInstance.unheld.queryOptions(undefined, { refetchOnWindowFocus: false }));
  return (
    <Screen
      title={t("shell.nav.unheld")}
      actions={
        <Button busy={query.isFetching} onClick={() => query.refetch()}>
          {t("unheld.check")}
        </Button>
      }
    >
      <Loaded query={query}>
        {(requests) =>
          requests.length === 0 ? (
            <Empty icon={ShieldCheck} title={t("unheld.empty")} hint={t("unheld.emptyHint")} />
          ) : (
            <Rows>
              {requests.map(({ id, title, missing }) => (
                <Row key={id} title={`${title} #${id}`} facts={missing.map((part) => t(`unheld.missing.${part}`))}>
                  <LinkButton href={`/requests/${id}`}>{t("unheld.open")}</LinkButton>
                </Row>
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Screen>
  );
}
