import type { Column } from "@/server/core/definition/field";
import type { Values } from "@/server/core/definition/primitives";
import { currencyOf } from "./value-text";

/**
 * Adds up a table's last money column, which is the line's amount: a sum of unit prices would mean nothing.
 * Checked money always has its currency's digits, so it adds exactly in minor units.
 */
export function totalOf(columns: Column[], rows: Values[]): { column: Column; amount: string } | undefined {
  const column = columns.findLast(currencyOf);
  const amounts = rows.flatMap((row) => (column && row[column.key]) ?? []).map(String);
  if (!column || amounts[0] === undefined) return undefined;
  const minorUnits = amounts.reduce((sum, amount) => sum + BigInt(amount.replace(".", "")), 0n);
  return { column, amount: `${minorUnits}e-${amounts[0].split(".")[1]?.length ?? 0}` };
}
