import { Exact } from "@/server/core/definition/decimal";
import type { Column } from "@/server/core/definition/field";
import type { Values } from "@/server/core/definition/primitives";
import { currencyOf } from "./value-text";

/** Adds up a table's last money column, which is the line's amount: a sum of unit prices would mean nothing. */
export function totalOf(columns: Column[], rows: Values[]): { column: Column; amount: string } | undefined {
  const column = columns.findLast(currencyOf);
  const amounts = rows.flatMap((row) => (column && row[column.key]) ?? []).map(String);
  if (!column || amounts[0] === undefined) return undefined;
  return { column, amount: Exact.sum(...amounts).toFixed() };
}
