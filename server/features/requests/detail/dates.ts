import { isDate } from "../../../core/definition/dates";
import type { Graph } from "../../../core/definition/graph";
import { isRecord } from "../../../core/definition/plain-json";
import type { Values } from "../../../core/definition/primitives";

export interface RequestDates {
  field: string;
  from: string;
  to: string;
}

/** The dates of the flow's team calendar, or else of its first date range. */
export function datesOf({ flow: { teamCalendar }, fields }: Graph, form: Values): RequestDates | undefined {
  const field = teamCalendar?.field ?? fields.find(({ type }) => type === "dateRange")?.key;
  if (field === undefined) return undefined;
  const value = form[field];
  const [from, to] = isRecord(value) ? [value.from, value.to] : [value, form[teamCalendar?.until ?? field]];
  return isDate(from) ? { field, from, to: isDate(to) && to > from ? to : from } : undefined;
}
