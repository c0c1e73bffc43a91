import { RefreshCw } from "lucide-react";
import { useFormatter, useMessages, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api, type Outputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { Section } from "@/app/_components/screen";
import { useCellProblemText } from "@/app/_components/spreadsheet/problems";
import type { Table } from "@/app/_tables/table";

type View = Outputs["table"]["source"];

export function LastRefresh({ table, view: { last, next } }: { table: Table; view: View }): ReactNode {
  const t = useTranslations("tableSource");
  const format = useFormatter();
  const { trace, tableSource } = useMessages();
  const problemText = useCellProblemText();
  const refresh = useIntent(via(api.table.refresh));
  const clock = (at: string): string => format.dateTime(new Date(at), { dateStyle: "medium", timeStyle: "short" });
  const problems: Record<string, string> = { ...trace.problems, ...tableSource.problems };
  const isBusy = next === "now" || refresh.isPending;
  const labelOf = (key: string): string => table.columns.find((column) => column.key === key)?.label ?? key;

  return (
    <Section title={t("last")}>
      <div role="status" className="space-y-2">
        {last?.outcome === "failed" && (
          <Notice tone="bad">
            {t("failed", { time: clock(last.at) })} {problems[last.problem]}
            {last.status && ` (HTTP ${last.status})`}
          </Notice>
        )}
        {last?.outcome === "done" && (
          <>
            <Notice tone="good">
              {t("done", {
                time: clock(last.at),
                added: last.added + last.restored,
                changed: last.changed,
                retired: last.retired,
                unchanged: last.unchanged,
              })}
            </Notice>
            {last.badRows > 0 && (
              <Notice tone="warn">
                {t("skipped", { count: last.badRows })}
                <ul>
                  {[...last.problems.entries()].map(([place, problem]) => (
                    <li key={place}>
                      {[problem.key, labelOf(problem.column), problemText(problem)].filter(Boolean).join(" · ")}
                    </li>
                  ))}
                </ul>
              </Notice>
            )}
            {last.spared && (
              <Notice tone="warn">{t(`spared.${last.spared.because}`, { count: last.spared.count })}</Notice>
            )}
          </>
        )}
      </div>
      <ErrorNotice error={refresh.error} />
      <div className="flex flex-wrap items-center gap-3">
        <Button icon={RefreshCw} busy={isBusy} onClick={() => refresh.mutate({ table: table.name })}>
          {t("refreshNow")}
        </Button>
        {last?.outcome === "done" && last.spared?.because === "many" && !isBusy && (
          <Button look="danger" onClick={() => refresh.mutate({ table: table.name, retireMany: true })}>
            {t("retireMany")}
          </Button>
        )}
        <span className="text-muted">{next === "now" ? t("running") : next && t("next", { time: clock(next) })}</span>
      </div>
    </Section>
  );
}
