import { compileExpression, ExpressionError, type ExpressionOptions } from "../expression";
import type { Field } from "../field";
import { callerOf, inputOf, isSubprocessExit, type Layout } from "../layout";
import { error, type Place, type Problems } from "./problem";

/** Reports an expression that does not compile. `what` names its setting in the message, such as "showWhen". */
export function* checkExpression(
  place: Place,
  what: string,
  source: string,
  fields: readonly Field[],
  options: ExpressionOptions,
): Problems {
  try {
    compileExpression(source, fields, options);
  } catch (fault) {
    if (!(fault instanceof ExpressionError)) throw fault;
    yield { ...error(place, "badExpression", `has a bad ${what}: ${fault.message}`), detail: fault.wording };
  }
}

/** The conditions on edges, and the inputs of steps. */
export function* checkStepExpressions({ nodes, edges, fields }: Layout): Problems {
  const steps = stepNames(nodes.map(({ id }) => id));
  const optionsAt = new Map<string, ExpressionOptions>(
    nodes.map(({ id, source }) => [id, { otherValues: source.otherValues, steps: steps.get(callerOf(id)) }]),
  );

  for (const node of nodes) {
    for (const [name, source] of Object.entries(inputOf(node))) {
      yield* checkExpression({ node: node.id }, `input "${name}"`, source, fields, optionsAt.get(node.id) ?? {});
    }
  }
  for (const { from, to, when } of edges) {
    const options: ExpressionOptions = { ...optionsAt.get(from), gives: "yesNo" };
    if (when) yield* checkExpression({ node: from }, `condition on its edge to "${to}"`, when, fields, options);
  }
}

/**
 * The step ids that expressions may read, keyed by sub-process (`undefined` for the main flow). Ids are relative: the
 * step `legal/review` is `review` inside `legal`.
 */
function stepNames(ids: readonly string[]): Map<string | undefined, Set<string>> {
  const steps = ids.filter((id) => !isSubprocessExit(id));
  const names = new Map<string | undefined, Set<string>>([[undefined, new Set(steps)]]);
  for (const id of steps) {
    for (let caller = callerOf(id); caller !== undefined; caller = callerOf(caller)) {
      names.set(caller, (names.get(caller) ?? new Set<string>()).add(id.slice(caller.length + 1)));
    }
  }
  return names;
}
