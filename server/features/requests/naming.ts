import type { Graph } from "../../core/definition/graph";
import type { Directory } from "../../core/engine/world";
import { directoryFor } from "../../runtime/directory/built-in";

export interface Named {
  username: string;
  name: string;
}

export function named(directory: Directory, username: string): Named {
  return { username, name: directoryFor(username, directory).person(username)?.name ?? username };
}

/** A step of an earlier version may be gone from the graph, and then goes by its id. */
export function titleOf(graph: Graph, node: string): string {
  return graph.nodes.get(node)?.title ?? node;
}

/** What a step calls agreeing, if it has its own word for it. */
export function verbAt(graph: Graph, id: string): string | undefined {
  const node = graph.nodes.get(id);
  return node?.type === "approval" ? node.verb : undefined;
}
