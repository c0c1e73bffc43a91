import { fieldsBehind } from "../../../core/definition/form";
import type { Graph, GraphNode } from "../../../core/definition/graph";
import {
  fieldRights,
  type IncidentReason,
  type Preview,
  preview,
  type Start,
  type Uncertainty,
  type World,
} from "../../../core/engine";
import { nodeOf } from "../../../core/engine/run";
import { named } from "../naming";

export interface RoutePreview {
  steps: Preview["steps"];
  doubts: Uncertainty[];
  /** Where the request would get stuck. */
  incidents: { node: string; reason: IncidentReason }[];
  /** The nodes that the lists above speak of, by id. */
  nodes: Record<string, { title: string; mode?: GraphNode<"approval">["mode"] }>;
  /** The actors' names, by username. */
  names: Record<string, string>;
}

/** A preview as its starter may see it. */
export function routePreview(graph: Graph, start: Start, world: World): RoutePreview {
  const rightTo = fieldRights(graph, graph.start);
  const sees = (key: string): boolean => fieldsBehind(graph.fields, key).every((each) => rightTo(each) !== "hidden");
  const { steps, doubts, incidents } = preview(graph, start, world, sees);

  const ids = [
    ...[...steps, ...doubts, ...incidents].map(({ node }) => node),
    ...doubts.flatMap(({ step }) => step ?? []),
  ];
  const actors = steps.flatMap((step) => step.actors);
  return {
    steps,
    doubts,
    incidents: incidents.map(({ node, reason }) => ({ node, reason })),
    nodes: Object.fromEntries(ids.map((id) => [id, headingOf(nodeOf(graph, id))])),
    names: Object.fromEntries(actors.map((username) => [username, named(world.directory, username).name])),
  };
}

function headingOf(node: GraphNode): RoutePreview["nodes"][string] {
  return { title: node.title ?? node.id, mode: node.type === "approval" ? node.mode : undefined };
}
