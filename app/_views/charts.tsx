import { useQuery } from "@tanstack/react-query";
import { useFormatter, useTimeZone, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Outputs, trpc } from "@/app/_api/trpc";
import { addressOf } from "@/app/_components/address";
import { Link } from "@/app/_components/link";
import { Loaded } from "@/app/_components/states";
import { isDated } from "@/server/core/definition/view-columns";
import type { Group } from "@/server/features/requests/views/totals";
import { usePeriodText } from "./chips";
import { useViewWords } from "./words";

type ChartedView = Outputs["view"]["charts"][number];

const most = { bars: 12, dates: 24 };

/** The views that are marked for the dashboard. Each has its own flow and period, whatever is chosen above it. */
export function Charts({ views }: { views: ChartedView[] }): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      {views.map((each) => (
        <Chart key={`${each.flow} ${each.id}`} {...each} />
      ))}
    </div>
  );
}

function Chart({ id, flow, title, view, columns: known }: ChartedView): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const columns = new Map(known.map((column) => [column.name, column]));
  const words = useViewWords(columns);
  const periodText = usePeriodText(columns);
  const [groupBy, totals] = [view.groupBy?.slice(0, 1) ?? [], view.totals?.slice(0, 1) ?? []];
  const [name = "", total] = [groupBy[0]?.column, totals[0]];
  const isOverTime = known.some((column) => column.name === name && isDated(column));
  const order = isOverTime ? { limit: 100_000 } : { limit: most.bars, largestFirst: true };
  const input = { flow, view: { ...view, groupBy, totals }, timeZone: useTimeZone(), ...order };
  const query = useQuery(trpc.view.totals.queryOptions(input));

  /** Each currency has bars of its own, since their lengths cannot be compared. */
  function bars(groups: Group[], currency?: string): ReactNode {
    const rows = groups.flatMap(({ keys: [key], count, totals: [amounts] }) => {
      const found = amounts ? amounts.find((each) => each.currency === currency) : { amount: `${count}` };
      return found ? { label: words.key(name, key), text: words.amount(found), size: Number(found.amount) } : [];
    });
    const longest = Math.max(...rows.map(({ size }) => Math.abs(size))) || 1;
    return (
      <ul key={currency ?? ""} className="space-y-1.5 not-first:border-t not-first:pt-3">
        {[...rows.entries()].map(([place, { label, text, size }]) => (
          <li key={place}>
            <p className="flex justify-between gap-3 text-xs">
              <span className="truncate">{label}</span> <span className="font-medium tabular-nums">{text}</span>
            </p>
            <div
              className={`mt-0.5 h-2 min-w-px rounded-xs ${size < 0 ? "bg-bad" : "bg-accent"}`}
              style={{ width: `${(100 * Math.abs(size)) / longest}%` }}
            />
          </li>
        ))}
      </ul>
    );
  }

  return (
    <figure className="min-w-0 space-y-3 rounded-lg border p-3">
      <figcaption>
        <Link href={addressOf("/views", { flow, id })} className="font-medium hover:underline">
          {title}
        </Link>
        <p className="text-xs text-muted">
          {[total ? words.total(total) : t("views.count"), view.period && periodText(view.period)]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </figcaption>
      <Loaded query={query}>
        {({ all, groups, groupCount }) => {
          const drawn = isOverTime ? groups.filter(({ keys }) => keys[0]).slice(-most.dates) : groups;
          const currencies = all.totals[0]?.map(({ currency }) => currency) ?? [undefined];
          if (drawn.length === 0 || currencies.length === 0)
            return <p className="text-muted">{t("dashboard.nothing")}</p>;
          return (
            <>
              <div className="space-y-3">{currencies.map((currency) => bars(drawn, currency))}</div>
              <p className="border-t pt-2 text-xs text-muted">
                {t("views.chartTotal", {
                  total: all.totals[0]?.map(words.amount).join(" · ") ?? format.number(all.count),
                  more: groupCount - drawn.length,
                })}
              </p>
            </>
          );
        }}
      </Loaded>
    </figure>
  );
}
