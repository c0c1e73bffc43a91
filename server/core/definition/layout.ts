import type { Field } from "./field";
import type { Edge, Flow } from "./flow";
import type { Subflows } from "./graph";
import type { FlowNode } from "./node";
import type { TableShape } from "./table-shape";
import { withShapes } from "./table-uses";

/** A node under its id in the graph, with the flow that declares it. */
export type LaidNode = FlowNode & { source: Flow };

/** A flow and its sub-processes as one list of nodes and one of edges, with nothing yet compiled. */
export interface Layout {
  nodes: LaidNode[];
  edges: Edge[];
  fields: Field[];
  tables?: readonly TableShape[];
}

/** Inlines the sub-processes into the flow. One whose flow is missing from `subflows` stays a single node. */
export function layOut(flow: Flow, subflows: Subflows, tables?: readonly TableShape[]): Layout {
  const layout: Layout = { nodes: [], edges: [], fields: withShapes(mergedFields(flow, subflows), tables), tables };

  function layIn(source: Flow, caller?: string): void {
    const prefix = caller === undefined ? "" : `${caller}/`;
    for (const node of source.nodes) {
      const id = prefix + node.id;
      layout.nodes.push({ ...node, id, source });
      if (caller !== undefined && node.type === "start") layout.edges.push({ from: caller, to: id });
      if (caller !== undefined && node.type === "end") layout.edges.push({ from: id, to: prefix });
      const child = subflows.get(id);
      if (!child) continue;
      layIn(child, id);
      layout.nodes.push({ type: "join", id: `${id}/`, source });
    }
    for (const edge of source.edges) {
      const from = prefix + edge.from;
      layout.edges.push({ ...edge, from: subflows.has(from) ? `${from}/` : from, to: prefix + edge.to });
    }
  }

  layIn(flow);
  return layout;
}

/** Whether this is the join that gathers a sub-process's ends. */
export function isSubprocessExit(id: string): boolean {
  return id.endsWith("/");
}

/** The sub-process node that a node runs in: `legal` for `legal/review`, but none for the join `legal/`. */
export function callerOf(id: string): string | undefined {
  const slash = id.lastIndexOf("/", id.length - 2);
  return slash < 0 ? undefined : id.slice(0, slash);
}

/** One form for the whole request. The first flow to declare a key defines it. */
function mergedFields(flow: Flow, subflows: Subflows): Field[] {
  if (subflows.size === 0) return flow.form;
  const fields = [...flow.form];
  const keys = new Set(fields.map((field) => field.key));
  let section = fields.findLast((field) => field.type === "section");

  for (const [id, child] of subflows) {
    const added = child.form.filter((field) => !keys.has(field.key));
    // Give the sub-flow's fields their own section. Otherwise the `showWhen` of the section before would hide them.
    if (added.length > 0 && section?.showWhen) added.unshift({ type: "section", key: `${id}/`, label: child.title });
    for (const field of added) {
      if (field.type === "section") section = field;
      keys.add(field.key);
      fields.push(field);
    }
  }
  return fields;
}
