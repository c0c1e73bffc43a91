import type { Graph } from "../../core/definition/graph";
import type { Transition } from "../../core/engine";
import { type Config, type Phase, registered } from "../extensions/config";
import type { StoredRequest } from "../transaction/requests";
import type { UnitOfWork } from "../transaction/unit-of-work";
import { runExtension } from "./step-context";

interface Interception {
  name: string;
  node: string;
  phase: Phase;
}

/** For each move in order: the interceptors of all flows, then the flow's, then the node's. Each runs once. */
export function interceptionsOf(config: Config, graph: Graph, moves: Transition["moves"]): Interception[] {
  const all = Object.entries(config.interceptors ?? {});
  const interceptions: Interception[] = [];
  for (const { node, phase } of moves) {
    const { source, interceptors } = graph.nodes.get(node) ?? {};
    if (all.length === 0 && !graph.flow.interceptors && !source?.interceptors && !interceptors) continue;
    const everywhere = all.filter(([, { everywhere }]) => everywhere?.includes(phase)).map(([name]) => name);
    const named = [graph.flow.interceptors, source?.interceptors, interceptors].flatMap(
      (names) => names?.[phase] ?? [],
    );
    for (const name of new Set([...everywhere, ...named])) interceptions.push({ name, node, phase });
  }
  return interceptions;
}

export async function intercept(
  unit: UnitOfWork,
  request: StoredRequest,
  moves: Transition["moves"],
  actor?: string,
): Promise<void> {
  const { config } = unit.runtime;
  for (const { name, node, phase } of interceptionsOf(config, request.definition.graph, moves)) {
    const interceptor = registered(config.interceptors, name);
    // The interceptor existed when the flow was published. Fail, so that a missing rule does not let everything
    // through.
    if (!interceptor) throw new Error(`Expected an interceptor named "${name}" in the configuration`);
    await runExtension(unit, { request, node, actor }, (context) => interceptor.run({ ...context, phase }));
  }
}
