import { dequal } from "dequal";
import { currencyDigits } from "./currency";
import { decimalOf } from "./decimal";
import type { Expression, Scope } from "./expression";
import type { Planned } from "./form-plan";
import type { Json } from "./primitives";

type Form = Pick<Scope, "form" | "row">;

/**
 * `value`, or the stored value if that is the same amount written another way. A request may have been saved when its
 * currency had fewer digits, and "1000" turning into "1000.00" must not count as an edit that asks approvers again.
 */
export function asStored({ field, value: formula }: Planned, value: Json, now: Form, stored?: Form): Json {
  const before = (stored?.row ?? stored?.form)?.[field.key];
  if (!stored || before === undefined || before === value) return value;
  const currency = "currency" in field ? field.currency : undefined;
  if (!currency && formula?.kind !== "number") return value;
  if (isSameAmount(before, value)) return currency && typeof before !== "string" ? value : before;

  // Computed money was rounded to those fewer digits too: 333 stands for 333.33 until one of its sources changes.
  const wasWhole = currency && currencyDigits(currency) > 0 && typeof before === "string" && /^-?\d+$/.test(before);
  const isRounded = wasWhole && decimalOf(value)?.minus(before).abs().lte(0.5);
  return isRounded && formula && readsTheSame(formula, now, stored) ? before : value;
}

export function isSameAmount(left: unknown, right: unknown): boolean {
  const other = decimalOf(right);
  return other !== undefined && (decimalOf(left)?.eq(other) ?? false);
}

export function readsTheSame({ reads }: Expression, now: Form, stored: Form): boolean {
  return (
    reads.fields.every((key) => dequal(now.form[key], stored.form[key])) &&
    reads.columns.every((key) => dequal(now.row?.[key], stored.row?.[key]))
  );
}
