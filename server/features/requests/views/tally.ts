import type { Decimal } from "decimal.js";
import { currencyDigits } from "../../../core/definition/currency";
import { Exact } from "../../../core/definition/decimal";
import type { ViewTotal } from "../../../core/definition/view";

export interface Amount {
  /** An exact decimal. Only an average and the shares of a split sum are rounded. */
  amount: string;
  currency?: string;
}

/** How many decimal places an average or a share has. */
export function digitsOf(currency: string | undefined): number {
  return currency ? currencyDigits(currency) : 4;
}

/** One total of one group, kept apart by currency. */
export class Tally {
  private readonly byCurrency = new Map<string | undefined, { value: Decimal; count: number }>();

  constructor(private readonly as: ViewTotal["as"]) {}

  /** `value` is the sum, the least or the greatest of `count` values. */
  add(currency: string | undefined, value: Decimal, count: number): void {
    const before = this.byCurrency.get(currency);
    const combine = this.as === "min" || this.as === "max" ? this.as : "add";
    this.byCurrency.set(
      currency,
      before ? { value: Exact[combine](before.value, value), count: before.count + count } : { value, count },
    );
  }

  /** One for each currency, with the commonest first. There is none if no row had a value. */
  get amounts(): Amount[] {
    return [...this.byCurrency]
      .sort(([a = "", one], [b = "", other]) => other.count - one.count || a.localeCompare(b))
      .map(([currency, { value, count }]) => {
        const total = this.as === "average" ? value.div(count).toDecimalPlaces(digitsOf(currency)) : value;
        const places = Math.max(total.decimalPlaces(), currency ? currencyDigits(currency) : 0);
        return { amount: total.toFixed(places), currency };
      });
  }
}
