import { useQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Select } from "@/app/_components/controls";
import { Dialog } from "@/app/_components/dialog";
import { FileDrop } from "@/app/_components/file-drop";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { Row, Rows } from "@/app/_components/rows";
import { type ChosenFile, chosenFile } from "@/app/_components/spreadsheet/chosen-file";
import { type FileAnswers, FileQuestions } from "@/app/_components/spreadsheet/file-questions";
import { Loading } from "@/app/_components/states";
import { fileLimits } from "@/server/core/file-limits";
import type { HolidayEvent } from "@/server/features/people/directory/holidays";
import type { Dates } from "./dates";

interface Props {
  timeZone: string;
  onAdd: (dates: Dates) => void;
  onClose: () => void;
}

const kinds = ["holiday", "workday", "other"] as const;

/** Shows what an iCalendar file holds, and lets the administrator say what each event means. */
export function HolidaysDialog({ onClose, ...props }: Props): ReactNode {
  const t = useTranslations("calendar.import");
  const [chosen, setChosen] = useState<ChosenFile>();
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <div className="space-y-4">
        <FileDrop
          title={chosen?.name ?? t("choose")}
          hint={t("hint")}
          accept=".ics,.ical,text/calendar"
          onChoose={(file) => setChosen(chosenFile(file, fileLimits))}
        />
        {chosen && <Review key={chosen.id} chosen={chosen} {...props} />}
      </div>
    </Dialog>
  );
}

function Review({ chosen, timeZone, onAdd }: Omit<Props, "onClose"> & { chosen: ChosenFile }): ReactNode {
  const t = useTranslations("calendar.import");
  const format = useFormatter();
  const [answers, setAnswers] = useState<FileAnswers>({});
  const [corrections, setCorrections] = useState<Record<number, HolidayEvent["kind"]>>({});
  const { encoding } = answers;
  const { data, error } = useQuery({
    queryKey: ["holidays file", chosen.id, encoding],
    queryFn: async () => api.directory.previewHolidays.query({ file: await chosen.base64, encoding, timeZone }),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const events = data?.events.map((event, place) => ({ ...event, kind: corrections[place] ?? event.kind })) ?? [];
  const datesOf = (kind: HolidayEvent["kind"]): string[] => [
    ...new Set(events.flatMap((event) => (event.kind === kind ? event.dates : []))),
  ];
  const [holidays, extraWorkdays] = [datesOf("holiday"), datesOf("workday")];
  const day = (date = ""): string => format.dateTime(new Date(date), { dateStyle: "medium", timeZone: "UTC" });

  return (
    <>
      <ErrorNotice error={error} />
      <FileQuestions value={answers} onChange={setAnswers} error={error} />
      {!data && !error && <Loading />}
      {data && (
        <>
          <Notice tone={holidays.length + extraWorkdays.length > 0 ? "good" : "warn"}>
            {t("summary", { holidays: holidays.length, workdays: extraWorkdays.length })}{" "}
            {data.years.eventsLeftOut > 0 &&
              t("leftOut", { count: data.years.eventsLeftOut, from: `${data.years.from}`, to: `${data.years.to}` })}
          </Notice>
          <div className="max-h-[40dvh] overflow-y-auto empty:hidden">
            {events.length > 0 && (
              <Rows>
                {[...events.entries()].map(([place, { name, kind, dates }]) => (
                  <Row
                    key={place}
                    title={name}
                    facts={[dates.length > 1 ? `${day(dates[0])} – ${day(dates.at(-1))}` : day(dates[0])]}
                  >
                    <Select
                      aria-label={`${name}, ${day(dates[0])}`}
                      className="w-auto"
                      value={kind}
                      options={kinds.map((value) => ({ value, label: t(`kinds.${value}`) }))}
                      onChange={(kind) => setCorrections({ ...corrections, [place]: kind })}
                    />
                  </Row>
                ))}
              </Rows>
            )}
          </div>
          <div className="flex justify-end">
            <Button
              look="primary"
              disabled={holidays.length + extraWorkdays.length === 0}
              onClick={() => onAdd({ holidays, extraWorkdays })}
            >
              {t("apply")}
            </Button>
          </div>
        </>
      )}
    </>
  );
}
