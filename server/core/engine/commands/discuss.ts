import type { CommandOf } from "../command";
import { nodesReadBy } from "../form/rights";
import { openTasks } from "../holds";
import { copyByHand, noStep } from "../people/copies";
import { refusal } from "../refusals";
import type { Run, View } from "../run";
import { stepAllows } from "../task";

export function comment(run: Run, { actor, comment }: CommandOf<"Comment">): void {
  run.events.push({ type: "RequestCommented", actor, comment });
}

export function copy(run: Run, { actor, comment, users }: CommandOf<"Copy">): void {
  const node = copyingStep(run, actor);
  if (node === undefined) throw refusal("ACTION_NOT_ALLOWED", "Your step sends no copies.", { action: "copy" });
  copyByHand(run, node, users, { actor, comment });
}

/** The step whose rights a copy from `actor` carries: the one in hand, else the last one held. */
export function copyingStep({ graph, state }: View, actor: string): string | undefined {
  const inHand = openTasks(state).find((task) => task.actors.includes(actor))?.node;
  const id = inHand ?? nodesReadBy(graph, state, actor).at(-1) ?? noStep;
  const node = graph.nodes.get(id);
  return !node || stepAllows(node, "copy") ? id : undefined;
}
