"use client";

import { useQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { via } from "@/app/_api/intent";
import { api, trpc } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Labelled, Select, TextArea, Tick, toggled } from "@/app/_components/controls";
import { useDraft } from "@/app/_components/draft";
import { ErrorNotice } from "@/app/_components/notice";
import { type Pair, PairsInput } from "@/app/_components/pairs-input";
import { Screen } from "@/app/_components/screen";
import { SettingsForm } from "@/app/_components/settings-form";
import { Loaded } from "@/app/_components/states";
import type { Calendar } from "@/server/core/engine/world";
import { readDates } from "./dates";

const week = [1, 2, 3, 4, 5, 6, 7];

export default function CalendarPage(): ReactNode {
  const t = useTranslations("shell");
  const query = useQuery(trpc.directory.calendar.queryOptions(undefined, { refetchOnMount: "always" }));
  return (
    <Screen title={t("nav.calendar")}>
      <Loaded key={`${query.isFetchedAfterMount}`} query={query}>
        {(calendar) => (
          <SettingsForm saved={calendar}>
            {(saved, onSaved) => <CalendarForm saved={saved} onSaved={onSaved} />}
          </SettingsForm>
        )}
      </Loaded>
    </Screen>
  );
}

function CalendarForm({
  saved,
  onSaved,
}: {
  saved: Calendar;
  onSaved: (result: Calendar, sent: object) => void;
}): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const [draft, bind] = useDraft({
    ...saved,
    // A time input cannot show 24:00, so the end of the day is shown as 00:00.
    hours: saved.hours.map(({ from, to }): Pair => [from, to.replace("24:", "00:")]),
    holidays: saved.holidays.join("\n"),
    extraWorkdays: saved.extraWorkdays.join("\n"),
  });
  const save = useEdit(saved, via(api.directory.saveCalendar), onSaved);
  const zones = [...new Set([saved.timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")])];
  const hours = draft.hours.map(([from, to]) => ({ from, to: to.replace("00:00", "24:00") }));
  const days = { holidays: readDates(draft.holidays), extraWorkdays: readDates(draft.extraWorkdays) };
  const isInOrder = hours.every(({ from, to }, place) => from < to && from >= (hours[place - 1]?.to ?? ""));
  const notADate = (entry?: string): string | undefined => entry && t("calendar.notADate", { entry });
  const problems = {
    weekdays: draft.weekdays.length > 0 ? undefined : t("calendar.noWeekdays"),
    hours: hours.length > 0 && isInOrder ? undefined : t("calendar.badHours"),
    holidays: notADate(days.holidays.unread),
    extraWorkdays: notADate(days.extraWorkdays.unread),
  };
  const [tried, setTried] = useState(false);
  const shown: Partial<typeof problems> = tried ? problems : {};
  return (
    <form
      className="max-w-lg space-y-5"
      onSubmit={(event) => {
        event.preventDefault();
        setTried(true);
        if (Object.values(problems).some(Boolean)) return;
        save.mutate({ ...draft, hours, holidays: days.holidays.dates, extraWorkdays: days.extraWorkdays.dates });
      }}
    >
      <p className="text-muted">{t("calendar.hint")}</p>
      <Labelled label={t("calendar.timeZone")}>
        <Select options={zones.map((value) => ({ value, label: value }))} {...bind("timeZone")} />
      </Labelled>
      <Labelled group label={t("calendar.weekdays")} problem={shown.weekdays}>
        <div className="flex flex-wrap gap-x-4">
          {week.map((day) => (
            <Tick
              key={day}
              checked={draft.weekdays.includes(day)}
              onChange={(on) => bind("weekdays").onChange(toggled(draft.weekdays, day, on).sort())}
            >
              {/* 2024 began on a Monday. */}
              {format.dateTime(Date.UTC(2024, 0, day), { weekday: "short", timeZone: "UTC" })}
            </Tick>
          ))}
        </div>
      </Labelled>
      <Labelled group label={t("calendar.hours")} problem={shown.hours}>
        <PairsInput
          sides={[
            { label: t("form.from"), type: "time" },
            { label: t("form.to"), type: "time" },
          ]}
          addLabel={t("calendar.addPeriod")}
          {...bind("hours")}
        />
      </Labelled>
      <div className="grid gap-4 sm:grid-cols-2">
        {(["holidays", "extraWorkdays"] as const).map((key) => (
          <Labelled key={key} label={t(`calendar.${key}`)} help={t("calendar.datesHelp")} problem={shown[key]}>
            <TextArea rows={6} className="tabular-nums" {...bind(key)} />
          </Labelled>
        ))}
      </div>
      <ErrorNotice error={save.error} />
      <Button type="submit" look="primary" busy={save.isPending}>
        {t("common.save")}
      </Button>
    </form>
  );
}
