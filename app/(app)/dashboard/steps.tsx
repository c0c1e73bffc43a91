import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Diagram } from "@/app/_components/diagram";
import { Section } from "@/app/_components/screen";
import { Loaded } from "@/app/_components/states";
import { useDuration } from "./duration";
import { type GroupInput, GroupTable, useGroups } from "./group-table";
import { requestsIn, type Scope } from "./scope";

/** The slowest steps of the chosen flow, or else of the busiest. */
export function Steps({ scope }: { scope: Scope }): ReactNode {
  const [busiest] = useGroups({ ...scope, dimension: "flow" }).data ?? [];
  return busiest && <HeatMap key={busiest.key} scope={{ ...scope, flow: busiest.key }} title={busiest.label} />;
}

function HeatMap({ scope, title }: { scope: Scope & { flow: string }; title: string }): ReactNode {
  const t = useTranslations("dashboard");
  const duration = useDuration();
  const input: GroupInput = { ...scope, dimension: "step", orderBy: "time", limit: 1_000 };
  const steps = useGroups(input).data ?? [];
  const diagram = useQuery(trpc.processInstance.stats.diagram.queryOptions({ flow: scope.flow }));
  const linkOf = ({ key }: { key: string }): string => requestsIn(scope, { passed: key });

  const slowest = steps[0]?.medianSeconds || 1;
  const heat = steps.map((step) => {
    const text = t("stepMedian", { time: duration(step.medianSeconds) });
    return [step.key, { share: (step.medianSeconds ?? 0) / slowest, text, href: linkOf(step) }] as const;
  });
  return (
    <Section title={t("slowest", { flow: title })}>
      <p className="text-xs text-muted">{t("slowestHint")}</p>
      <div className="grid items-start gap-2 lg:grid-cols-2">
        <Loaded query={diagram}>{(drawing) => <Diagram drawing={drawing} heat={new Map(heat)} />}</Loaded>
        <GroupTable input={input} heading="step" columns={["tasks", "median", "p90"]} linkOf={linkOf} />
      </div>
    </Section>
  );
}
