import { Upload } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { via } from "@/app/_api/intent";
import { api } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Labelled, Select, TextArea, Tick, toggled } from "@/app/_components/controls";
import { useDraft } from "@/app/_components/draft";
import { ErrorNotice } from "@/app/_components/notice";
import { type Pair, PairsInput } from "@/app/_components/pairs-input";
import { zoneOptions } from "@/app/_components/time-zones";
import type { Calendar } from "@/server/core/engine/world";
import { type Dates, dateLists, readDates, withDates } from "./dates";
import { HolidaysDialog } from "./holidays-dialog";

const week = [1, 2, 3, 4, 5, 6, 7];

export function CalendarForm({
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
  const [importing, setImporting] = useState(false);

  function submit(dates = { holidays: days.holidays.dates, extraWorkdays: days.extraWorkdays.dates }): void {
    setTried(true);
    if (!Object.values(problems).some(Boolean)) save.mutate({ ...draft, hours, ...dates });
  }

  /** The dates go into the form too, so that they are not lost if the calendar cannot be saved yet. */
  function addDates(added: Dates): void {
    const dates = withDates({ holidays: days.holidays.dates, extraWorkdays: days.extraWorkdays.dates }, added);
    for (const key of dateLists) bind(key).onChange([draft[key], ...added[key]].join("\n").trim());
    setImporting(false);
    submit(dates);
  }

  return (
    <>
      <form
        className="max-w-lg space-y-5"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <p className="text-muted">{t("calendar.hint")}</p>
        <Labelled label={t("calendar.timeZone")}>
          <Select options={zoneOptions(saved.timeZone)} {...bind("timeZone")} />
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
          {dateLists.map((key) => (
            <Labelled key={key} label={t(`calendar.${key}`)} help={t("calendar.datesHelp")} problem={shown[key]}>
              <TextArea rows={6} className="tabular-nums" {...bind(key)} />
            </Labelled>
          ))}
        </div>
        <ErrorNotice error={save.error} />
        <div className="flex flex-wrap gap-2">
          <Button type="submit" look="primary" busy={save.isPending}>
            {t("common.save")}
          </Button>
          <Button icon={Upload} onClick={() => setImporting(true)}>
            {t("calendar.import.title")}
          </Button>
        </div>
      </form>
      {importing && <HolidaysDialog timeZone={draft.timeZone} onAdd={addDates} onClose={() => setImporting(false)} />}
    </>
  );
}
