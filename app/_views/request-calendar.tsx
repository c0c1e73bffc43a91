import { useQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Section } from "@/app/_components/screen";
import type { Detail } from "@/app/_request/detail";
import { dateIn } from "@/server/core/definition/period";
import { CalendarGrid } from "./calendar-grid";

const marginDays = 3;
const maxDays = 100;

/** Who else in the starter's team is away around a request's dates. */
export function RequestCalendar({ detail, dates }: { detail: Detail; dates: NonNullable<Detail["dates"]> }): ReactNode {
  const t = useTranslations("views.calendar");
  const format = useFormatter();
  const from = dateIn(dates.from, undefined, -marginDays);
  const [to = from] = [dateIn(dates.to, undefined, marginDays), dateIn(from, undefined, maxDays - 1)].sort();
  const { data } = useQuery(
    trpc.view.calendar.queryOptions({ flow: detail.flow.name, field: dates.field, beside: detail.id, from, to }),
  );
  const isAlone = data?.entries.every(({ id }) => id === detail.id);
  // Without a team calendar, the reader may simply not be told of the others, so an empty calendar would mislead.
  if (!data || (isAlone && !data.showsTeam)) return null;
  return (
    <Section
      title={t("beside", {
        days: format.dateTimeRange(new Date(from), new Date(to), { dateStyle: "medium", timeZone: "UTC" }),
      })}
    >
      {isAlone ? (
        <p className="text-muted">{t("nobodyElse")}</p>
      ) : (
        <CalendarGrid {...data} from={from} to={to} current={detail.id} />
      )}
    </Section>
  );
}
