import type { Field } from "../../core/definition/field";
import type { Flow } from "../../core/definition/flow";
import type { NodeType } from "../../core/definition/node";
import { shapeOf } from "../../core/definition/shape";
import { postOrder } from "../../core/definition/walk";
import type { TaskOffer } from "../../core/engine";
import { displayOnly } from "../../core/jeeflow/content";
import type { Diagram } from "../../features/requests/detail/diagram";
import type { FlowDrawing } from "../../features/requests/detail/drawing";
import { edgeCaption, nodeCaption } from "./captions";
import { nested } from "./nesting";
import { columnsOf, marksOf } from "./picture-form";

/** What the reader may do at one node. Everywhere else the form is read-only. */
export type Standing = Pick<TaskOffer, "node" | "editable" | "picks"> & Partial<Pick<TaskOffer, "actions">>;

/**
 * The id of an extra first node. jeeflow has a start node and then the applicant's task, while Assent's start is both.
 * No real id begins with a slash.
 */
const entry = "/start";

/** jeeflow's shape for each kind of node that it has too. Any other kind is drawn as `custom`. */
const shapes: Partial<Record<NodeType, string>> = {
  start: "task",
  approval: "task",
  end: "end",
  decision: "decision",
  fork: "fork",
  join: "join",
  subprocess: "subProcess",
};

const buttons = {
  agree: "AGREE",
  reject: "REJECT",
  return: "ROLLBACK",
  returnToStarter: "ROLLBACK_TO_OPERATOR",
  jump: "JUMP",
  addCandidate: "ADD_CANDIDATE",
};

/** A node inside a sub-process is drawn as the sub-process. */
export function drawnId(node: string): string {
  return node.replace(/\/.*/s, "");
}

/**
 * jeeflow's `jsonObject`: the file that was imported, or else a generated drawing, which is for display and cannot be
 * published.
 */
export function jsonObjectOf(drawing: FlowDrawing, fields: Field[], standings: Standing[] = []): unknown {
  if (drawing.original) return drawing.original;
  const diagram = nested({
    nodes: drawing.diagram.nodes.filter(({ id }) => id === drawnId(id)),
    edges: drawing.diagram.edges
      .filter(({ to }) => to === drawnId(to))
      .map((edge) => ({ ...edge, from: drawnId(edge.from) })),
  });
  const { nodes } = diagram;
  const start = nodes.find(({ type }) => type === "start");
  const edges: Diagram["edges"] = [...(start ? [{ from: entry, to: start.id }] : []), ...diagram.edges];
  const places = arranged({ nodes: [{ id: entry, type: "start" }, ...nodes], edges });

  return {
    [displayOnly]: true,
    name: drawing.name,
    displayName: drawing.title,
    type: drawing.category,
    mode: "dingtalk",
    enableFieldPerm: 1,
    enableCcActors: 1,
    selectUserOnInitiate: Number(standings.some(({ picks }) => picks.length > 0)),
    __schema__: { columns: columnsOf(fields) },
    nodes: [
      { id: entry, type: "snaker:start", ...places.get(entry), properties: {} },
      ...nodes.map((node) => {
        const standing = standings.find((each) => each.node === node.id);
        const shape = shapes[node.type] ?? "custom";
        const properties = shape === "task" ? taskProperties(node, fields, standing) : {};
        const text = { value: nodeCaption(node) };
        return { id: node.id, type: `snaker:${shape}`, ...places.get(node.id), text, properties };
      }),
    ],
    edges: edges.map((edge, index) => ({
      id: `/edge${index}`,
      type: "snaker:transition",
      sourceNodeId: edge.from,
      targetNodeId: edge.to,
      text: { value: edgeCaption(edge, diagram) },
      properties: { expr: edge.when },
    })),
  };
}

/** For a designer, who may see the whole flow. */
export function wholePicture(flow: Flow, original: unknown): unknown {
  const nodes = flow.nodes.map((node) => ({
    ...node,
    mode: node.type === "approval" && node.mode !== "any" ? node.mode : undefined,
  }));
  const { name, title, category = null, edges, form } = flow;
  const editable = form.map(({ key }) => key);
  const starts = nodes.filter(({ type }) => type === "start").map(({ id }) => ({ node: id, editable, picks: [] }));
  return jsonObjectOf({ name, title, category, diagram: { nodes, edges }, original }, form, starts);
}

export function countersignTypeOf(mode: Diagram["nodes"][number]["mode"]): string | undefined {
  return mode && (mode === "inTurn" ? "SEQUENTIAL" : "PARALLEL");
}

function taskProperties({ type, mode }: Diagram["nodes"][number], fields: Field[], standing?: Standing): object {
  const offered = Object.entries(buttons).filter(([action]) => standing?.actions?.some((each) => each === action));
  return {
    assignee: type === "start" ? "applicant" : undefined,
    performType: mode ? "ALL" : "ANY",
    countersignType: countersignTypeOf(mode),
    actionBtns: offered.length > 0 ? offered.map(([, button]) => button) : undefined,
    field: marksOf(fields, standing?.editable ?? []),
  };
}

/**
 * Places the nodes in plain columns. jeeflow-ui lays them out itself, and a proper layout of a large flow takes
 * seconds.
 */
function arranged(diagram: Diagram): Map<string, { x: number; y: number }> {
  const { types, next, previous } = shapeOf(diagram);
  const places = new Map<string, { x: number; y: number }>();
  const lowest = new Map<number, number>();
  for (const id of postOrder(types.keys(), next).reverse()) {
    const x = Math.max(-60, ...previous(id).map((from) => places.get(from)?.x ?? -60)) + 180;
    const y = (lowest.get(x) ?? -30) + 130;
    lowest.set(x, y);
    places.set(id, { x, y });
  }
  return places;
}
