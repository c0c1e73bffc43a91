import type { Edge, Flow } from "../flow";
import type { FlowNode } from "../node";
import { shapeOf } from "../shape";
import { reachable } from "../walk";
import { error, type Problems, repeated, warning } from "./problem";

/** Checks that the flow has one start, that every node can be reached from it, and that every node leads to an end. */
export function* checkStructure(flow: Flow): Problems {
  const { types, next, previous } = shapeOf(flow);
  const idsOf = (type: string): string[] => flow.nodes.filter((node) => node.type === type).map((node) => node.id);
  const [starts, ends] = [idsOf("start"), idsOf("end")];

  for (const node of repeated(flow.nodes.map(({ id }) => id))) {
    yield error({ node }, "duplicateNode", "shares its id with another node");
  }
  if (starts.length === 0) yield error({}, "noStart", "has no start node");
  for (const node of starts.slice(1)) yield error({ node }, "secondStart", "is a second start node");
  if (ends.length === 0) yield error({}, "noEnd", "has no end node");

  const edgesFrom = new Map(flow.nodes.map((node): [string, Edge[]] => [node.id, []]));
  for (const edge of flow.edges) {
    const { from, to } = edge;
    edgesFrom.get(from)?.push(edge);
    if (!types.has(to)) yield error({ node: from }, "danglingEdge", `has an edge to "${to}", which is no node`);
    else if (!types.has(from))
      yield error({ node: to }, "danglingEdge", `has an edge from "${from}", which is no node`);
  }

  const started = reachable(starts, next);
  const ending = reachable(ends, previous);
  for (const node of flow.nodes) {
    const place = { node: node.id };
    const edges = edgesFrom.get(node.id) ?? [];
    if (starts.length > 0 && !started.has(node.id))
      yield error(place, "unreachable", "cannot be reached from the start");
    if (node.type !== "end" && edges.length === 0) yield error(place, "deadEnd", "has no edge out of it");
    else if (ends.length > 0 && !ending.has(node.id)) yield error(place, "reachesNoEnd", "leads to no end");
    yield* checkEdges(node, edges);
  }
}

function* checkEdges(node: FlowNode, edges: readonly Edge[]): Problems {
  const place = { node: node.id };
  if (node.type === "end") {
    if (edges.length > 0) yield error(place, "edgeFromEnd", "is an end, but has an edge out of it");
    return;
  }
  if (node.type !== "decision" && node.type !== "fork") {
    if (edges.length > 1)
      yield error(place, "severalEdges", "has several edges out; put a decision or a fork after it");
    if (edges.some((edge) => edge.when || edge.otherwise)) {
      yield error(place, "misplacedCondition", "has a condition on its edge; only a decision or a fork can");
    }
    return;
  }
  if (node.type === "decision" && node.handler) {
    if (edges.some((edge) => edge.when))
      yield warning(place, "ignoredCondition", "has a handler, so its conditions do nothing");
    return;
  }
  for (const { to } of edges.filter((edge) => edge.when && edge.otherwise)) {
    yield error(place, "misplacedCondition", `has both "when" and "otherwise" on its edge to "${to}"`);
  }
  const defaults = edges.filter((edge) => (node.type === "fork" ? edge.otherwise : !edge.when));
  if (defaults.length > 1) yield error(place, "severalDefaults", "has more than one default edge");
}
