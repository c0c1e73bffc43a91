import type { Edge } from "../definition/flow";
import { Translation } from "./condition";
import type { Context } from "./context";
import type { Arrow, Shape } from "./drawing";
import { type Sentence, say } from "./sentences";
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
  if (handler) differences.add(say.decisionHandler(handler), shape.id);

  for (const { properties, to } of shape.out) {
    const condition = properties.text("expr");
    const ignored = handler ? say.conditionUnderHandler : say.conditionOutsideDecision;
    if (condition) differences.add(ignored(condition, to.id), shape.id);
  }
  return shape.out.map((arrow) => edgeOf(arrow));
}

function edgeOf({ from, to, label }: Arrow, when?: string): Edge {
  return { from: from.id, to: to.id, label, when };
}

function branchesOf(shape: Shape, context: Context): Edge[] {
  const note = (said: Sentence): void => context.differences.add(said, shape.id);
  const conditions = shape.out.map((arrow) => conditionOf(arrow));
  const fallback = conditions.indexOf(undefined);
  if (fallback === -1) note(say.noDefault);
  else if (conditions.slice(fallback).some(Boolean)) note(say.defaultLast);

  const translation = new Translation(shape, fallback !== -1, context);
  return shape.out.map((arrow, index) => {
    const condition = conditions[index];
    if (condition) return edgeOf(arrow, translation.write(condition, "yesNo"));
    if (index === fallback) return edgeOf(arrow);
    note(say.secondDefault(arrow.to.id));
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
