import type { Decimal } from "decimal.js";
import { z } from "zod";
import { currencyDigits } from "../../../core/definition/currency";
import { limits } from "../../../core/definition/limits";
import { inputRules } from "../../../core/input-rules";
import { availableBy, type Totals } from "./ledger";

/** What a balance counts in. One of the two is set. */
export interface Measure {
  unit: string | null;
  currency: string | null;
}

export const signedAmount = z.string().regex(/^-?\d{1,18}(\.\d{1,4})?$/, inputRules.amount.en);
export const unsignedAmount = z.string().regex(/^\d{1,18}(\.\d{1,4})?$/, inputRules.unsignedAmount.en);

/** How many digits may follow the point in a grant. */
export function digitsOf({ currency }: Measure): number {
  return currency ? currencyDigits(currency) : limits.balanceDigits;
}

/** Money has all its currency's digits, as in "120.00". Any other amount has no more than it needs, as in "2.5". */
export function written(amount: Decimal, { currency }: Measure): string {
  return amount.toFixed(Math.max(currency ? currencyDigits(currency) : 0, amount.decimalPlaces()));
}

export type Summary = Record<"granted" | "reserved" | "spent" | "available", string>;

/** Here `granted` includes credits and carry-over, so that `available` is always it less `reserved` and `spent`. */
export function summaryOf(totals: Totals, measure: Measure): Summary {
  const { reserved, spent } = totals;
  const available = availableBy(totals);
  return {
    granted: written(available.plus(reserved).plus(spent), measure),
    reserved: written(reserved, measure),
    spent: written(spent, measure),
    available: written(available, measure),
  };
}
