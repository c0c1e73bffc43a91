import { entitledTo, pendingSeats } from "../ballot";
import type { Act, RepairAct } from "../command";
import { nodesReadBy } from "../form/rights";
import { namedPeople } from "../people/admit";
import { copiedPeople, copyByHand } from "../people/copies";
import { noStep, removePeople } from "../people/readers";
import { refusal } from "../refusals";
import type { Run, View } from "../run";
import { stepAllows } from "../task";
import { openTasks } from "../waiting";

/** Anyone who may see the request can comment or copy. The runtime must check that they may. */
export const discussionCommands = { Comment: comment, Copy: copy, RevokeCopy: revokeCopy };

function comment(run: Run, { actor, comment }: { actor: string; comment: string }): void {
  run.events.push({ type: "RequestCommented", actor, comment });
}

function copy(run: Run, { actor, comment, users }: Act & { users: string[] }): void {
  const node = copyingStep(run, actor);
  if (node === undefined) throw refusal("ACTION_NOT_ALLOWED", "Your step sends no copies.", { action: "copy" });
  if (namedPeople(run, users).includes(actor) && onlyShares(run, node, actor)) {
    throw refusal("ACTION_NOT_ALLOWED", "You cannot copy yourself while you only share a task.", { action: "copy" });
  }
  copyByHand(run, node, users, { actor, comment });
}

/** Revokes every copy that these people have. Access that they have through a task is not affected. */
function revokeCopy(
  { state, world, events }: Run,
  { actor, reason, ...command }: RepairAct & { users: string[] },
): void {
  const users = [...new Set(command.users.map((name) => world.directory.person(name)?.username ?? name))];
  if (users.length === 0) throw refusal("PERSON_UNAVAILABLE", "Name at least one person.");
  const copied = copiedPeople(state);
  const person = users.find((user) => !copied.includes(user));
  if (person !== undefined) throw refusal("PERSON_UNAVAILABLE", `${person} has no copy of this request.`, { person });
  const { copies = {} } = state;
  for (const node of Object.keys(copies)) removePeople(copies, node, users);
  events.push({ type: "CopyRevoked", users, actor, reason });
}

/** The step whose rights a copy from `actor` carries: that of their open task, or else the last that they read. */
export function copyingStep({ graph, state }: View, actor: string): string | undefined {
  const atOpenTask = openTasks(state).find((task) => task.actors.includes(actor))?.node;
  const id = atOpenTask ?? nodesReadBy(graph, state, actor).at(-1) ?? noStep;
  const node = graph.nodes.get(id);
  return !node || stepAllows(node, "copy") ? id : undefined;
}

/** Whether a person reads a node only by sharing a task there. A copy to themselves would outlast the sharing. */
function onlyShares({ state }: View, node: string, person: string): boolean {
  if (person === state.starter || !state.provisional?.[node]?.includes(person)) return false;
  return pendingSeats(state).some(
    ({ seat }) => entitledTo(seat).includes(person) && seat.holders.some((holder) => holder !== person),
  );
}
