import type { Expression, Scope } from "./expression";
import type { Field } from "./field";
import type { Planned } from "./form-plan";
import { limits } from "./limits";
import type { Json } from "./primitives";

const effortOfCell = 10;
/** About how many characters of an expression it takes to go through a list once. */
const charactersPerPass = 20;

/**
 * Bounds one form as a whole. Rows, columns and expressions each have a limit, but these multiply: a few empty rows
 * could otherwise ask for minutes of sums, or for gigabytes of defaults and computed text.
 */
export class Allowance {
  private effort = 0;
  private size = 0;

  get isSpent(): boolean {
    return this.effort > limits.formEffort || this.size > limits.formSize;
  }

  /** Ask before working out a field or a cell. */
  affords({ conditions, value }: Planned, scope: Scope): boolean {
    this.effort += effortOfCell + (value ? effortOf(value, scope) : 0);
    for (const condition of conditions) this.effort += effortOf(condition, scope);
    return !this.isSpent;
  }

  /** Gives `value` back. A table's cells have been counted already. */
  counted({ key, type }: Field, value: Json): Json {
    if (type !== "table") this.size += key.length + (typeof value === "string" ? value : JSON.stringify(value)).length;
    return value;
  }
}

function effortOf({ source, reads }: Expression, { form, row }: Scope): number {
  const read = [...reads.fields.map((key) => form[key]), ...reads.columns.map((key) => row?.[key])];
  const longestList = Math.max(0, ...read.map((value) => (Array.isArray(value) ? value.length : 0)));
  return source.length * (1 + longestList / charactersPerPass);
}
