"use client";

import { useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Input, Select } from "@/app/_components/controls";
import { Screen, Section } from "@/app/_components/screen";
import { Empty } from "@/app/_components/states";
import { Charts } from "@/app/_views/charts";
import { GroupTable } from "./group-table";
import { Headline } from "./headline";
import { openRequests, requestsIn, spans, useScope } from "./scope";
import { Steps } from "./steps";
import { Volume } from "./volume";

export default function DashboardPage(): ReactNode {
  const t = useTranslations();
  const { scope } = useScope();
  const flows = useQuery(trpc.processInstance.stats.flows.queryOptions());
  const { data: charted = [] } = useQuery(trpc.view.charts.queryOptions());
  return (
    <Screen title={t("shell.nav.dashboard")}>
      {flows.data?.length === 0 ? (
        charted.length === 0 && (
          <Empty icon={ChartColumn} title={t("dashboard.empty")} hint={t("dashboard.emptyHint")} />
        )
      ) : (
        <>
          <Filters flows={flows.data ?? []} />
          <Headline scope={scope} />
          <Volume scope={scope} />
          <Section title={t("dashboard.byFlow")}>
            <GroupTable
              input={{ ...scope, dimension: "flow" }}
              heading="flow"
              columns={["requests", "median", "p90"]}
              linkOf={({ key }) => requestsIn(scope, { flow: key })}
            />
          </Section>
          <Steps scope={scope} />
          <Section title={t("dashboard.waiting")}>
            <GroupTable
              input={{ ...scope, dimension: "waitingApprover", orderBy: "overdue" }}
              heading="person"
              columns={["tasks", "overdue", "waited"]}
              linkOf={({ key }) => openRequests(scope, { holder: key })}
            />
          </Section>
        </>
      )}
      {charted.length > 0 && (
        <Section title={t("views.charts")}>
          <Charts views={charted} />
        </Section>
      )}
    </Screen>
  );
}

function Filters({ flows }: { flows: { name: string; title: string }[] }): ReactNode {
  const t = useTranslations();
  const { scope, span, choose } = useScope();
  const { from, to, flow = "" } = scope;
  return (
    <div className="grid grid-cols-2 items-center gap-2 sm:grid-cols-4">
      <Select
        aria-label={t("dashboard.columns.flow")}
        value={flow}
        options={[
          { value: "", label: t("dashboard.allFlows") },
          ...flows.map(({ name, title }) => ({ value: name, label: title })),
        ]}
        onChange={(flow) => choose({ flow })}
      />
      <Select
        aria-label={t("dashboard.period")}
        value={span}
        options={[
          ...spans.map((value) => ({ value, label: t("dashboard.lastDays", { days: value }) })),
          { value: "custom", label: t("dashboard.custom") },
        ]}
        onChange={(days) => choose(days === "custom" ? { days: "", from, to } : { days, from: "", to: "" })}
      />
      {span === "custom" &&
        (["from", "to"] as const).map((side) => (
          <Input
            key={side}
            type="date"
            aria-label={t(`form.${side}`)}
            defaultValue={scope[side]}
            // Ignore a half-typed year: the input reports 0002, 0020 and 0203 while 2030 is typed.
            onChange={(day) => day >= "1970" && choose({ [side]: day })}
          />
        ))}
    </div>
  );
}
