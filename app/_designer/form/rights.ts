import type { Field, FieldRight } from "@/server/core/definition/field";
import type { Flow } from "@/server/core/definition/flow";
import { sourcesOf } from "@/server/core/definition/form";
import type { Graph } from "@/server/core/definition/graph";
import { link } from "@/server/core/definition/link";
import { memoised } from "@/server/core/definition/memo";
import type { FlowNode, NodeOf } from "@/server/core/definition/node";
import { hasRights, type TypeWithRights } from "@/server/core/definition/node-settings";
import { fieldsInHiddenSections } from "@/server/core/definition/sections";
import { fieldRights } from "@/server/core/engine/form/rights";
import { drawable } from "./drawable";

/** A node that shows the form to someone. */
export type Step = NodeOf<TypeWithRights>;

export function isStep(node: FlowNode): node is Step {
  return hasRights(node);
}

/** The right that a step's settings give to a field, or with none, to the fields that they do not name. */
export function rightAt(step: Step, key?: string): FieldRight {
  // A sub-process node only takes rights away, so by default it leaves them all.
  const byDefault = step.type === "start" || step.type === "subprocess" ? "edit" : "read";
  return (key === undefined ? undefined : step.fields?.[key]) ?? step.otherFields ?? byDefault;
}

/** Why a field is hidden whatever its own right says, if it is. */
export function hiddenBy(
  { form }: Flow,
  step: Step,
  { key }: Field,
): "hiddenWithSection" | "hiddenWithSource" | undefined {
  const inSection = fieldsInHiddenSections(form, (section) => step.fields?.[section] === "hidden");
  if (inSection.includes(key)) return "hiddenWithSection";
  const isHidden = (source: string): boolean => inSection.includes(source) || rightAt(step, source) === "hidden";
  return sourcesOf(drawable(form), key).some(isHidden) ? "hiddenWithSource" : undefined;
}

/** Whether a step hides a written field because the service that fills it is sent a field which the step hides. */
export function isHiddenAsResult(flow: Flow, step: Step, key: string): boolean {
  const graph = isWritten(flow, key) ? graphOf(flow) : null;
  const node = graph?.nodes.get(step.id);
  return !!graph && !!node && fieldRights(graph, node)(key) === "hidden";
}

function isWritten({ nodes }: Flow, key: string): boolean {
  return nodes.some((node) => "writes" in node && Object.hasOwn(node.writes ?? {}, key));
}

/** The draft without its sub-processes, or `null` while it has an expression that cannot be read. */
const graphOf = memoised((flow: Flow): Graph | null => {
  try {
    return link({
      ...flow,
      form: drawable(flow.form),
      nodes: flow.nodes.filter(({ type }) => type !== "subprocess"),
      edges: [],
    });
  } catch {
    return null;
  }
});

/** Sets a step's right to a field, or with no `key` its default. A right equal to the default is stored only for a written field, which naming it can show. */
export function withRight(flow: Flow, step: Step, key: string | undefined, right: FieldRight): Flow {
  const changed: Step = { ...step, fields: { ...step.fields } };
  if (key === undefined) changed.otherFields = right;
  else if (right === rightAt(step) && !isWritten(flow, key)) delete changed.fields?.[key];
  else changed.fields = { ...step.fields, [key]: right };
  return { ...flow, nodes: flow.nodes.map((node) => (node.id === step.id ? changed : node)) };
}
