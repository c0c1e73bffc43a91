import { ExpressionError, failures } from "./error";
import { Amount, type Value } from "./value";

/** Each part of an expression costs 1 unit, or about a microsecond. These are the extra costs of slower work. */
export const costs = { cell: 2, division: 4, span: 5, newTime: 40, character: 1 / 50 } as const;

const time = /^\d{4}-\d\d-\d\d[T ]/;

/**
 * Counts the work of expressions that run together, and stops them at a limit. It counts steps and not time, so the
 * same form gets the same answer on every machine.
 */
export class Effort {
  private spent = 0;
  private results?: WeakMap<Value[], Map<string, Value>>;
  private times?: Set<string>;

  constructor(private readonly limit: number) {}

  get isSpent(): boolean {
    return this.spent > this.limit;
  }

  /** Counts work without stopping it. */
  add(units: number): void {
    this.spent += units;
  }

  spend(units: number): void {
    this.add(units);
    if (this.isSpent) throw new ExpressionError(failures.tooMuchWork);
  }

  /** Pays for going through all of a value. Comparing also places each new time in its zone, which is slow. */
  spendOn(value: Value, purpose?: "comparing"): void {
    this.spend(typeof value === "string" ? 1 + value.length * costs.character : 1);
    if (typeof value === "string" && purpose) this.spendOnTime(value);
    if (typeof value !== "object" || value === null || value instanceof Amount) return;
    for (const item of Object.values(value)) this.spendOn(item, purpose);
  }

  /** Works something out from a list once, so that `row.cost / sum(form.lines.cost)` adds up one time for all rows. */
  remember(list: Value[], question: string, work: () => Value): Value {
    this.results ??= new WeakMap();
    const known = this.results.get(list) ?? new Map<string, Value>();
    if (!known.has(question)) {
      const result = work();
      this.spendOn(Array.isArray(result) ? result : list);
      this.results.set(list, known.set(question, result));
    }
    return known.get(question) as Value;
  }

  private spendOnTime(text: string): void {
    if (!time.test(text) || this.times?.has(text)) return;
    this.times = (this.times ?? new Set<string>()).add(text);
    this.spend(costs.newTime);
  }
}

/** `work(value)`, remembered if the value is a list and the work is being counted. */
export function derive(
  effort: Effort | undefined,
  value: Value,
  question: string,
  work: (value: Value) => Value,
): Value {
  return effort && Array.isArray(value) ? effort.remember(value, question, () => work(value)) : work(value);
}
