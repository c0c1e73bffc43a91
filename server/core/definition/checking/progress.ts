import { isSubprocessExit, type Layout } from "../layout";
import { waits } from "../node-settings";
import { type Branching, idleJoins } from "../parallel";
import type { Shape } from "../shape";
import { cycles } from "../walk";
import { error, type Problems, quoted } from "./problem";

/** Reports loops with no waiting step (approval, timer or service call), which would run for ever inside one action. */
export function* checkLoops({ types, next }: Shape): Problems {
  function withoutWaiting(from: string): string[] {
    if (waits(types.get(from))) return [];
    // A missing sub-flow is reported elsewhere. Assume that it waits, so that no false loop is reported too.
    if (types.get(from) === "subprocess") return types.has(`${from}/`) ? next(from) : [];
    // An edge back to a start node waits too, since it gives the starter a task.
    return next(from).filter((to) => types.get(to) !== "start");
  }

  for (const loop of cycles(types.keys(), withoutWaiting)) {
    const nodes = loop.filter((id) => !isSubprocessExit(id));
    for (const node of nodes) yield error({ node }, "busyLoop", `is in a loop with no waiting step: ${quoted(nodes)}`);
  }
}

export function* checkBranches(layout: Layout, branchings: Branching[]): Problems {
  for (const node of idleJoins(layout, branchings)) {
    if (!isSubprocessExit(node)) yield error({ node }, "idleJoin", "is a join that no two parallel branches lead to");
  }
  // Nested forks can find the same faulty node. Report each node once.
  const named = new Set<string>();
  const unnamed = (id: string): boolean => !named.has(id) && named.add(id).has(id);

  for (const { fork, merges, deadlocks } of branchings) {
    for (const node of merges.filter(unnamed)) {
      yield error({ node }, "unjoinedBranches", `would run once for each branch of "${fork}"; put a join before it`);
    }
    for (const joins of deadlocks) {
      for (const node of joins.filter(unnamed)) {
        yield error({ node }, "joinsDeadlock", `is one of the joins ${quoted(joins)}, which would wait for each other`);
      }
    }
  }
}
