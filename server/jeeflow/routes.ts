import type { Edge } from "../definition/flow";
import { Translation } from "./condition";
import type { Context } from "./context";
import type { Arrow, Shape } from "./drawing";
import { parseTerm, type Term } from "./syntax";

/** In Java, a `handleClass` is asked only about edges with no condition. */
export function decisionHandlerOf({ properties, out }: Shape): string | undefined {
  const asked = out.some((arrow) => !arrow.properties.has("expr"));
  return properties.text("decisionHandler") ?? (asked ? properties.text("handleClass") : undefined);
}

/** The edges that leave a shape. Only a decision's have conditions. */
export function edgesOf(shape: Shape, context: Context): Edge[] {
  const { differences } = context;
  const handler = shape.kind === "decision" ? decisionHandlerOf(shape) : undefined;
  if (shape.kind === "decision" && handler === undefined) return branchesOf(shape, context);
  if (handler)
    differences.add(
      "EXTENSION",
      `Register "${handler}" under decisionHandlers, or a request stops here with an incident.`,
      shape.id,
    );

  for (const { properties, to } of shape.out) {
    const condition = properties.text("expr");
    const why = handler ? "the handler chooses" : "as in jeeflow, only a decision tests its edges";
    if (condition)
      differences.add("NO_EFFECT", `"${condition}" on the edge to "${to.id}" is ignored: ${why}.`, shape.id);
  }
  return shape.out.map((arrow) => edgeOf(arrow));
}

function edgeOf({ from, to, label }: Arrow, when?: string): Edge {
  return { from: from.id, to: to.id, label, when };
}

function branchesOf(shape: Shape, context: Context): Edge[] {
  const note = (message: string): void => context.differences.add("CONDITION", message, shape.id);
  const conditions = shape.out.map((arrow) => conditionOf(arrow));
  const fallback = conditions.indexOf(undefined);
  if (fallback === -1) note("If no condition holds, the request waits with an incident. jeeflow refused the action.");
  else if (conditions.slice(fallback).some(Boolean)) note("The edge without a condition is tried last.");

  const translation = new Translation(shape, fallback !== -1, context);
  return shape.out.map((arrow, index) => {
    const condition = conditions[index];
    if (condition) return edgeOf(arrow, translation.write(condition, "yesNo"));
    if (index === fallback) return edgeOf(arrow);
    note(`The edge to "${arrow.to.id}" is never taken: it has no condition, and an earlier edge is the default.`);
    return edgeOf(arrow, "false");
  });
}

function conditionOf({ from, to, properties }: Arrow): Term | undefined {
  const own = properties.text("expr");
  if (own !== undefined) return parseTerm(own, from.id);

  // A decision's own expression matters only when it gives a node's id, as in `days > 3 ? 'boss' : 'end'`.
  const chooser = from.properties.peek("expr");
  const namesTarget =
    typeof chooser === "string" && [`'${to.drawnId}'`, `"${to.drawnId}"`].some((id) => chooser.includes(id));
  if (!namesTarget) return undefined;
  from.properties.skip("expr");
  return {
    kind: "binary",
    operator: "==",
    left: parseTerm(chooser, from.id),
    right: { kind: "text", value: to.drawnId },
  };
}
