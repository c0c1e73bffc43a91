import { Drama, Play, Square } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/app/_components/button";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { Empty } from "@/app/_components/states";
import type { StageProps } from "../draft/stage";
import { ReportView } from "./report-view";
import { type Progress, useRehearsal } from "./use-rehearsal";

export function RehearsalStage({ flow, problems, showNode }: StageProps): ReactNode {
  const t = useTranslations("rehearsal");
  const { last, progress, error, start, stop } = useRehearsal(flow);
  const errors = problems.filter(({ severity }) => severity === "error").length;

  const button = progress ? (
    <Button icon={Square} onClick={stop}>
      {t("stop")}
    </Button>
  ) : (
    <Button look="primary" icon={Play} onClick={start} disabled={errors > 0}>
      {t(last ? "again" : "start")}
    </Button>
  );

  return (
    <div className="relative min-w-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-6xl space-y-4 p-4 sm:p-6">
        {errors > 0 && <Notice tone="warn">{t("mendFirst", { count: errors })}</Notice>}
        {!progress && <ErrorNotice error={error} />}
        {last || progress ? (
          <div className="flex items-center gap-4">
            <div className="min-w-0 flex-1">
              {progress && <ProgressBar {...progress} />}
              {!progress && last && (
                <p className="text-muted">
                  {t("summary", {
                    people: last.report.people,
                    cases: last.report.cases,
                    past: last.report.past.compared,
                  })}
                </p>
              )}
            </div>
            {button}
          </div>
        ) : (
          <Empty icon={Drama} title={t("title")} hint={t("hint")}>
            {button}
          </Empty>
        )}
        {last && !progress && (
          <>
            {last.flow !== flow && <Notice tone="busy">{t("outdated")}</Notice>}
            <ReportView report={last.report} isOutdated={last.flow !== flow} showNode={showNode} />
          </>
        )}
      </div>
    </div>
  );
}

function ProgressBar({ stage, done, total }: Progress): ReactNode {
  const t = useTranslations("rehearsal");
  const label = total === 0 ? t("progress.starting") : t(`progress.${stage}`, { done, total });
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={done} aria-valuemax={total} className="space-y-1.5">
      <p className="text-muted tabular-nums">{label}</p>
      <div className="h-1.5 overflow-hidden rounded-full bg-tint">
        <div className="h-full bg-accent" style={{ width: `${(100 * done) / (total || 1)}%` }} />
      </div>
    </div>
  );
}
