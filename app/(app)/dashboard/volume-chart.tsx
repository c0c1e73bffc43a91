import { useRouter } from "next/navigation";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import type { Bucket } from "@/server/features/requests/stats/trend";
import { countOf, outcomes } from "./outcomes";
import { granularityOf, requestsIn, type Scope } from "./scope";

const labels = {
  hour: { day: "numeric", month: "short", hour: "numeric" },
  day: { day: "numeric", month: "short" },
  week: { day: "numeric", month: "short" },
  month: { month: "short", year: "numeric" },
} as const;

const axis = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } };
const popup = { background: "var(--color-raised)", borderColor: "var(--color-line)", borderRadius: 8 };

export default function VolumeChart({ scope, buckets }: { scope: Scope; buckets: Bucket[] }): ReactNode {
  const t = useTranslations("dashboard");
  const format = useFormatter();
  const router = useRouter();
  const granularity = granularityOf(scope);
  const labelOf = (start: ReactNode): string => format.dateTime(new Date(`${start}`), labels[granularity]);

  /**
   * Opens the list of a bar's requests. The first and last bars are clipped to the period, which may begin mid-week.
   */
  function open(place: number, state: string): void {
    const from = place > 0 ? buckets[place]?.start : scope.from;
    router.push(requestsIn(scope, { from, to: buckets[place + 1]?.start ?? scope.to, state }));
  }

  return (
    <BarChart responsive width="100%" height="100%" data={buckets} aria-label={t(`volume.${granularity}`)}>
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis dataKey="start" tickFormatter={labelOf} minTickGap={24} {...axis} />
      <YAxis allowDecimals={false} width="auto" tickFormatter={(count) => format.number(count)} {...axis} />
      <Tooltip
        labelFormatter={labelOf}
        cursor={{ fill: "var(--color-tint)" }}
        contentStyle={popup}
        itemStyle={{ color: "var(--color-ink)", padding: 0 }}
        isAnimationActive={false}
      />
      {outcomes.map((outcome) => (
        <Bar
          key={outcome.name}
          name={t(`outcomes.${outcome.name}`)}
          dataKey={({ states }: Bucket) => countOf(outcome, states)}
          stackId="requests"
          fill={outcome.color}
          maxBarSize={48}
          cursor="pointer"
          isAnimationActive={false}
          onClick={({ payload }) =>
            open(
              buckets.findIndex(({ start }) => start === payload.start),
              outcome.states.join(),
            )
          }
        />
      ))}
    </BarChart>
  );
}
