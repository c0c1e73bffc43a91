import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Badge } from "@/app/_components/badge";
import { Button } from "@/app/_components/button";
import { Diagram } from "@/app/_components/diagram";
import { Link } from "@/app/_components/link";
import { Notice } from "@/app/_components/notice";
import { Tabs } from "@/app/_components/tabs";
import type { Report } from "@/server/features/flows/rehearsal/rehearse";
import type { StageProps } from "../draft/stage";
import { type Entry, useEntries } from "./entries";
import { PeopleList } from "./people-list";
import { verdictsOn } from "./verdicts";

type ShowNode = StageProps["showNode"];

interface ReportProps {
  report: Report;
  isOutdated: boolean;
  showNode: ShowNode;
}

export function ReportView({ report, isOutdated, showNode }: ReportProps): ReactNode {
  const t = useTranslations("rehearsal");
  const entries = useEntries(report);
  const [chosen, choose] = useState<string>();
  const shown = entries.find(({ key }) => key === chosen) ?? entries[0];
  const { past } = report;
  const unlisted = past.changed - past.reroutes.reduce((sum, { count }) => sum + count, 0);

  return (
    <div className="grid items-start gap-6 lg:grid-cols-2">
      <div className="min-w-0 space-y-3">
        {verdictsOn(report).map(([verdict, tone]) => (
          <Notice key={verdict} tone={isOutdated && tone === "good" ? "neutral" : tone}>
            {t(verdict)}
          </Notice>
        ))}
        <ul aria-label={t("findings")} className="space-y-2 empty:hidden">
          {entries.map((entry) => (
            <EntryRow
              key={entry.key}
              entry={entry}
              shown={entry === shown}
              show={() => choose(entry.key)}
              showNode={showNode}
            />
          ))}
        </ul>
        {unlisted > 0 && <p className="text-muted">{t("unlisted", { count: unlisted })}</p>}
      </div>
      <div className="min-w-0 lg:sticky lg:top-6">
        {shown ? (
          <ExampleView key={shown.key} example={shown.example} drawing={report.diagram} />
        ) : (
          <Diagram drawing={report.diagram} />
        )}
      </div>
    </div>
  );
}

interface RowProps {
  entry: Entry;
  shown: boolean;
  show: () => void;
  showNode: ShowNode;
}

function EntryRow({
  entry: { tone, badge, title, detail, people, node, requests = [] },
  shown,
  show,
  showNode,
}: RowProps): ReactNode {
  const t = useTranslations("rehearsal");
  return (
    <li className={clsx("relative rounded-lg border px-3 pt-3 pb-1.5", shown ? "border-accent" : "hover:bg-tint")}>
      <div className="flex items-start justify-between gap-3">
        <button
          type="button"
          aria-pressed={shown}
          onClick={show}
          className="text-left font-medium after:absolute after:inset-0"
        >
          {title}
        </button>
        <Badge tone={tone}>{badge}</Badge>
      </div>
      {people ? (
        <PeopleList usernames={people} />
      ) : (
        <p className={clsx("mt-1 whitespace-pre-line text-muted", !shown && "line-clamp-2")}>{detail}</p>
      )}
      <div className="flex min-h-2 flex-wrap items-center gap-x-3">
        {requests.map(({ id, number }) => (
          <Link key={id} href={`/requests/${id}`} target="_blank" className="relative text-accent hover:underline">
            {number}
          </Link>
        ))}
        {node && (
          <Button look="quiet" icon={ArrowRight} className="relative -mr-1.5 ml-auto" onClick={() => showNode(node)}>
            {t("goToStep")}
          </Button>
        )}
      </div>
    </li>
  );
}

function ExampleView({ example, drawing }: { example: Entry["example"]; drawing: Report["diagram"] }): ReactNode {
  const t = useTranslations("rehearsal");
  const { caption, values, path, took, stuck } = example;
  const now = <Diagram drawing={drawing} path={path} stuck={stuck} />;
  return (
    <section aria-label={caption} className="space-y-2">
      <h2 className="font-semibold">{caption}</h2>
      <dl className="flex flex-wrap gap-x-5 gap-y-1 empty:hidden">
        {values.map(([label, text]) => (
          <div key={label} className="flex min-w-0 gap-1.5">
            <dt className="shrink-0 text-muted">{label}</dt>
            <dd className="truncate">{text}</dd>
          </div>
        ))}
      </dl>
      {took ? (
        <Tabs
          tabs={[
            { id: "now", label: t("wouldGo"), content: now },
            { id: "then", label: t("went"), content: <Diagram drawing={drawing} path={took} /> },
          ]}
        />
      ) : (
        now
      )}
    </section>
  );
}
