import { compileExpression, ExpressionError, type ExpressionOptions, outputTypeOf } from "../expression";
import type { Field } from "../field";
import type { Type } from "../language/type";
import { callerOf, isSubprocessExit, type LaidNode, type Layout } from "../layout";
import { expressionGroupsOf } from "../request-parts";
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

/** What the expressions of each node may read, by the node's id. */
export function optionsByNode({ nodes, tables }: Layout, common: ExpressionOptions): Map<string, ExpressionOptions> {
  const steps = readableSteps(nodes);
  return new Map(
    nodes.map(({ id, source }) => [
      id,
      { ...common, otherValues: source.otherValues, steps: steps.get(callerOf(id)), tables },
    ]),
  );
}

/** The conditions on edges, and the expressions of steps. */
export function* checkStepExpressions(layout: Layout, common: ExpressionOptions): Problems {
  const { nodes, edges, fields } = layout;
  const optionsAt = optionsByNode(layout, common);

  for (const node of nodes) {
    const options = { ...optionsAt.get(node.id), inCall: "call" in node };
    for (const [setting, group] of expressionGroupsOf(node)) {
      for (const [name, source] of Object.entries(group)) {
        const field = setting === "writes" ? fields.find(({ key }) => key === name) : undefined;
        const currency = field?.type === "money" ? field.currency : undefined;
        // A private attribute may be sent to a service, but must not end up in the form.
        const own = setting === "writes" ? { ...options, currency, privateAttributes: [] } : options;
        yield* checkExpression({ node: node.id }, `${setting} "${name}"`, source, fields, own);
      }
    }
  }
  for (const { from, to, when } of edges) {
    const options: ExpressionOptions = { ...optionsAt.get(from), gives: "yesNo" };
    if (when) yield* checkExpression({ node: from }, `condition on its edge to "${to}"`, when, fields, options);
  }
}

/**
 * The steps that expressions may read, keyed by sub-process (`undefined` for the main flow). Ids are relative: the
 * step `legal/review` is `review` inside `legal`.
 */
function readableSteps(nodes: readonly LaidNode[]): Map<string | undefined, Map<string, Type>> {
  const steps = new Map(nodes.filter(({ id }) => !isSubprocessExit(id)).map((node) => [node.id, outputTypeOf(node)]));
  const byCaller = new Map<string | undefined, Map<string, Type>>([[undefined, steps]]);
  for (const [id, type] of steps) {
    for (let caller = callerOf(id); caller !== undefined; caller = callerOf(caller)) {
      byCaller.set(caller, (byCaller.get(caller) ?? new Map<string, Type>()).set(id.slice(caller.length + 1), type));
    }
  }
  return byCaller;
}
