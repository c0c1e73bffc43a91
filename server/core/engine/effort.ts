import { ExpressionError, failures } from "../definition/expression";
import { limits } from "../definition/limits";
import type { View } from "./run";

const spent = new WeakMap<View, number>();

/**
 * Bounds the expressions of one command or preview together. Each has limits of its own, but a thousand conditions
 * that each add up a long table would stop the process for a minute. The step that passes the limit gets an incident.
 */
export function spend(view: View, effort: number): void {
  const total = (spent.get(view) ?? 0) + effort;
  spent.set(view, total);
  if (total > limits.commandEffort) {
    throw new ExpressionError(failures.tooMuchWork);
  }
}
