import type { Field } from "../../definition/field";
import { type FormProblem, labelAt } from "../../definition/form-problem";
import { refusal } from "../refusals";

/** The refusal for a form that has problems. Its message gives the first five, and its details give them all. */
export function invalidForm(fields: readonly Field[], problems: readonly FormProblem[]): Error {
  const first = new Set(problems.slice(0, 5).map((problem) => problem.message));
  const labels = Object.fromEntries(problems.map(({ path }) => [path, labelAt(fields, path)]));
  return refusal("INVALID_FORM", [...first].join(" "), { problems, labels });
}
