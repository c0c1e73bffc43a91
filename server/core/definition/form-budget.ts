import { costs, Effort, failures } from "./expression";
import type { Field } from "./field";
import { Fault } from "./form-problem";
import { limits } from "./limits";
import type { Json } from "./primitives";

/**
 * Bounds one form as a whole. Rows, columns and expressions each have a limit, but these multiply: a few empty rows
 * could otherwise ask for minutes of sums, or for gigabytes of defaults and computed text.
 */
export class FormBudget {
  readonly effort = new Effort(limits.formEffort);
  private size = 0;

  /** The limit that the form has passed, if any. */
  get fault(): Fault | undefined {
    if (this.size > limits.formSize) return new Fault("tooLarge");
    return this.effort.isSpent ? new Fault("cannotCompute", { reason: failures.tooManyFormulas.en }) : undefined;
  }

  /** Charges the fixed cost of a field or cell, and tells whether the form is still within both limits. */
  affordsCell(): boolean {
    this.effort.add(costs.cell);
    return !this.effort.isSpent && this.size <= limits.formSize;
  }

  /** Adds a value's size to the total, and returns the value. A table adds nothing, since its cells were counted. */
  counted({ key, type }: Field, value: Json): Json {
    if (type !== "table") this.size += key.length + (typeof value === "string" ? value : JSON.stringify(value)).length;
    return value;
  }
}
