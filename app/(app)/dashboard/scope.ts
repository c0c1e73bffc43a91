import { DateTime } from "luxon";
import { useTimeZone } from "next-intl";
import { addressOf, useAddress } from "@/app/_components/address";
import type { Granularity } from "@/server/features/requests/stats/period";

export const spans = ["7", "30", "90", "365"] as const;

/** The period and flow that the dashboard shows. `from` and `to` are both included. */
export interface Scope {
  from: string;
  to: string;
  timeZone: string;
  flow?: string;
}

export type Choose = (changes: Partial<Record<"days" | "from" | "to" | "flow", string>>) => void;

export function useScope(): { scope: Scope; span: (typeof spans)[number] | "custom"; choose: Choose } {
  const timeZone = useTimeZone() ?? "UTC";
  const [{ days, from, to, flow }, choose] = useAddress<"days" | "from" | "to" | "flow">();
  if (from && to) return { scope: { from, to, timeZone, flow }, span: "custom", choose };

  const span = spans.find((each) => each === days) ?? "30";
  const today = DateTime.now().setZone(timeZone);
  const scope = {
    from: `${today.minus({ days: Number(span) - 1 }).toISODate()}`,
    to: `${today.toISODate()}`,
    timeZone,
    flow,
  };
  return { scope, span, choose };
}

export function granularityOf({ from, to }: Scope): Granularity {
  const days = (Date.parse(to) - Date.parse(from)) / 86_400_000 + 1;
  return days <= 2 ? "hour" : days <= 62 ? "day" : days <= 183 ? "week" : "month";
}

/** The URL of the list of requests in the period, with any further filters. */
export function requestsIn({ from, to, flow }: Scope, narrowed: Record<string, string | undefined> = {}): string {
  return addressOf("/admin/requests", { flow, from, to, ...narrowed });
}

/** The URL of the list of open requests, whenever they started. */
export function openRequests({ flow }: Scope, narrowed: Record<string, string | undefined> = {}): string {
  return addressOf("/admin/requests", { flow, state: "open", ...narrowed });
}
