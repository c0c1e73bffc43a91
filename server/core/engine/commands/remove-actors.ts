import { replaceHolder, votes } from "../ballot";
import type { OnTask } from "../command";
import { refusal } from "../refusals";
import { type Run, titleOf, type View } from "../run";
import type { Seat } from "../state";
import { expectRunning, findTask, type Task, taskIsGone } from "../task";

export const removalCommands = { RemoveActors: removeActors };

/** Removes undecided people from the task's step: oneself or people whom one added, or anyone if `administers`. */
function removeActors(run: Run, command: OnTask & { users: string[]; administers?: boolean }): void {
  const { actor, comment } = command;
  const task = findTask(run, command.task);
  if (!task) throw taskIsGone(run.state, command.task);
  expectRunning(run.state);
  const { ballot, node } = task;
  // An administrator gets no extra rights on their own request, where removing approvers would help to approve it.
  const administers = command.administers === true && actor !== run.state.starter;

  const users = [...new Set(command.users.map((name) => run.world.directory.person(name)?.username ?? name))];
  for (const person of users) {
    const held = ballot.seats.filter((seat) => !seat.vote && seat.holders.includes(person));
    if (held.length === 0) {
      throw refusal("PERSON_UNAVAILABLE", `${person} has no undecided task at "${titleOf(node)}".`, { person });
    }
    const seat = held.find((candidate) => administers || mayRemove(candidate, person, actor));
    if (!seat)
      throw refusal("ACTION_NOT_ALLOWED", "You may remove only yourself from a shared task, or people you added.");
    if (!canSpare(task, seat))
      throw refusal("STEP_NEEDS_PEOPLE", `"${titleOf(node)}" cannot be decided without ${person}.`);

    if (seat.holders.length > 1) replaceHolder(seat, person, []);
    else {
      ballot.seats = ballot.seats.filter((other) => other !== seat && (votes(other) || other.added?.seat !== seat.id));
      if (!seat.added && ballot.spare > 0) ballot.spare--;
    }
  }
  if (users.length > 0)
    run.events.push({ type: "PeopleRemoved", node: node.id, task: command.task, actor, comment, users });
}

/** Whom `actor` may remove from the task's step, without administering it. */
export function removableBy({ state }: View, task: Task, actor: string): string[] {
  if (state.cancelling) return [];
  return task.ballot.seats.flatMap((seat) =>
    seat.vote ? [] : seat.holders.filter((person) => mayRemove(seat, person, actor) && canSpare(task, seat)),
  );
}

function mayRemove(seat: Seat, person: string, actor: string): boolean {
  if (person === actor) return seat.holders.length > 1;
  return seat.added?.by === actor || (seat.guests?.some(([guest, by]) => guest === person && by === actor) ?? false);
}

/**
 * Whether a holder can be removed. A step must keep one of its original seats, and a vote must still be able to pass.
 */
function canSpare({ ballot, node }: Task, seat: Seat): boolean {
  if (seat.holders.length > 1 || seat.added) return true;
  if (node.type === "approval" && node.mode === "vote") {
    return ballot.spare > ballot.seats.filter((other) => votes(other) && other.vote?.agreed === false).length;
  }
  return ballot.seats.some((other) => other !== seat && !other.added);
}
