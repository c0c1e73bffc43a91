"use client";

import { useQuery } from "@tanstack/react-query";
import { CalendarRange, ChevronLeft, ChevronRight } from "lucide-react";
import { useFormatter, useNow, useTimeZone, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { useAddress } from "@/app/_components/address";
import { IconButton } from "@/app/_components/button";
import { Select, Tick } from "@/app/_components/controls";
import { Notice } from "@/app/_components/notice";
import { Screen } from "@/app/_components/screen";
import { Loaded } from "@/app/_components/states";
import { CalendarGrid } from "@/app/_views/calendar-grid";
import { FlowChoice } from "@/app/_views/flow-choice";
import { dateIn, datesOf, kindOfPeriod, periodOf, shiftPeriod } from "@/server/core/definition/period";
import type { Description } from "@/server/features/requests/views/catalogue";

export default function CalendarPage(): ReactNode {
  const t = useTranslations();
  const empty = { icon: CalendarRange, title: t("views.calendar.empty"), hint: t("views.calendar.emptyHint") };
  return (
    <Screen title={t("shell.nav.teamCalendar")}>
      <FlowChoice having="hasCalendar" empty={empty}>
        {(flow, flowSelect) => <Month flow={flow} flowSelect={flowSelect} />}
      </FlowChoice>
    </Screen>
  );
}

function Month({ flow, flowSelect }: { flow: Description; flowSelect: ReactNode }): ReactNode {
  const t = useTranslations("views.calendar");
  const format = useFormatter();
  const [address, change] = useAddress<"month" | "field" | "team">();
  const present = periodOf(dateIn(useNow().toISOString(), useTimeZone()), "month");
  const month = address.month && kindOfPeriod(address.month) === "month" ? address.month : present;
  const days = datesOf(month, "month");
  const { field = flow.calendarFields[0], team } = address;
  const query = useQuery(trpc.view.calendar.queryOptions({ flow: flow.name, field, team: !!team, ...days }));
  const move = (months: number): void => change({ month: shiftPeriod(month, "month", months) });
  const labelOf = (key: string): string => flow.columns.find(({ name }) => name === `form.${key}`)?.field?.label ?? key;

  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="flex w-full gap-2 sm:w-auto sm:min-w-56">
          {flowSelect}
          {flow.calendarFields.length > 1 && (
            <Select
              aria-label={t("dates")}
              value={field ?? ""}
              options={flow.calendarFields.map((key) => ({ value: key, label: labelOf(key) }))}
              onChange={(field) => change({ field })}
            />
          )}
        </div>
        <Tick checked={!!team} onChange={(on) => change({ team: on ? "1" : "" })}>
          {t("onlyTeam")}
        </Tick>
        <div className="ml-auto flex items-center">
          <IconButton icon={ChevronLeft} label={t("earlier")} onClick={() => move(-1)} />
          <h2 aria-live="polite" className="min-w-28 text-center font-semibold">
            {format.dateTime(new Date(days.from), { month: "long", year: "numeric", timeZone: "UTC" })}
          </h2>
          <IconButton icon={ChevronRight} label={t("later")} onClick={() => move(1)} />
        </div>
      </div>
      <Loaded query={query}>
        {(page) => (
          <>
            {!page.isComplete && <Notice tone="warn">{t("tooMany")}</Notice>}
            <CalendarGrid {...page} {...days} />
            {!page.showsTeam && <p className="text-xs text-muted">{t("onlyReadable")}</p>}
          </>
        )}
      </Loaded>
    </div>
  );
}
