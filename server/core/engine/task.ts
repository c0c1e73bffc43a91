import type { GraphNode } from "../definition/graph";
import type { StepAction } from "../definition/node";
import { actorsOf, entitledTo, hasHadId, openSeats, personalVotes, principalOf, votes } from "./ballot";
import { isBeforePivot, pastPivot } from "./calls";
import { staff } from "./people/staff";
import { refusal } from "./refusals";
import { mayReject } from "./rejection";
import { nodeOf, type Run, titleOf, type View } from "./run";
import type { Ballot, Seat, State, Token, Visit } from "./state";
import { ancestorsOf, lastVisitTo } from "./trail";

/** A seat, with the step that it belongs to. */
export interface Task {
  token: Token;
  ballot: Ballot;
  seat: Seat;
  node: GraphNode;
}

export type TaskKind = "approval" | "resubmit" | "consult" | "cancellation";
export type TaskAction =
  Exclude<StepAction, "copy"> | "agree" | "voteAgainst" | "resubmit" | "removeActor" | "claim" | "release";

export function kindOf(state: State, { seat, node }: Task): TaskKind {
  if (state.cancelling) return "cancellation";
  if (node.type === "start") return "resubmit";
  return votes(seat) ? "approval" : "consult";
}

/** How a step words its own decision. Neither setting applies to an opinion or to a vote on a cancellation. */
export function termsOf(state: State, task: Task): Pick<GraphNode<"approval">, "verb" | "requireComment"> {
  const { node } = task;
  if (node.type !== "approval" || kindOf(state, task) !== "approval") return {};
  return { verb: node.verb, requireComment: node.requireComment };
}

/** Refuses a decision that lacks a comment, if its step requires one. */
export function expectComment(state: State, task: Task, comment: string | undefined, agrees: boolean): void {
  const { requireComment } = termsOf(state, task);
  if (!requireComment || (agrees && requireComment === "refusal") || comment?.trim()) return;
  throw refusal("COMMENT_REQUIRED", `"${titleOf(task.node)}" needs a comment.`, { node: task.node.id });
}

/** Whether a voter at this step chooses between a veto and one vote against. */
export function offersVeto(node: GraphNode): boolean {
  return node.type === "approval" && node.mode === "vote" && node.mayVeto === true && !node.veto;
}

export function stepAllows(node: GraphNode, action: StepAction): boolean {
  return node.type !== "approval" || (node.actions?.includes(action) ?? true);
}

/** What someone who may act on an open task can do with it. Screens show this list, and commands check it. */
export function actionsOn(view: View, task: Task): TaskAction[] {
  return taskActions.filter((action) => isPossible(view, task, action));
}

const taskActions = [
  "agree",
  "voteAgainst",
  "reject",
  "resubmit",
  "return",
  "returnToStarter",
  "jump",
  "transfer",
  "addSign",
  "addCandidate",
  "consult",
  "claim",
  "release",
] as const satisfies TaskAction[];

function isPossible(view: View, task: Task, action: (typeof taskActions)[number]): boolean {
  const { graph, state } = view;
  const { ballot, seat, node } = task;
  const kind = kindOf(state, task);
  if (action === "claim") return seat.claimedBy === undefined && entitledTo(seat).length > 1;
  if (action === "release") return seat.claimedBy !== undefined;
  if (action === "resubmit" || action === "agree") return (kind === "resubmit") === (action === "resubmit");
  if (kind !== "approval" || node.type !== "approval") return action === "reject" && kind !== "resubmit";
  if (action === "voteAgainst") return offersVeto(node) && isPossible(view, task, "reject");
  if (!stepAllows(node, action)) return false;
  switch (action) {
    case "reject":
      return mayReject(state, node);
    case "return":
    case "jump":
      return returnTargets(view, task).length > 0;
    case "returnToStarter":
      return returnTargets(view, task).some((visit) => visit.node === graph.start.id);
    case "addSign":
      return ballot.seats.filter((other) => other.added && votes(other)).length < (node.addSignLimit ?? Infinity);
    default:
      return true;
  }
}

/**
 * Where a task can return the request to, nearest first: the steps that a person decided, and the start. Those before a
 * pivot are left out.
 */
export function returnTargets({ graph, state }: View, { token }: Task): Visit[] {
  const here = token.resumeAt === undefined ? token : (lastVisitTo(state, token.node) ?? token);
  return ancestorsOf(state, here).filter(
    (visit) =>
      (visit.node === graph.start.id || personalVotes(visit.ballot).length > 0) && !isBeforePivot(state, visit),
  );
}

/** The task that has or had this id, if its step is still under way. */
export function findTask({ graph, state }: Pick<View, "graph" | "state">, id: number): Task | undefined {
  for (const token of state.tokens) {
    const { ballot } = token;
    const seat = ballot?.seats.find((candidate) => hasHadId(candidate, id));
    if (ballot && seat && token.waits === "people") return { token, ballot, seat, node: nodeOf(graph, token.node) };
  }
  return undefined;
}

/** The open task that `actor` may now do `action` on, or a refusal that says why not. */
export function takeTask(
  run: Run,
  { task: id, actor }: { task: number; actor: string },
  ...wanted: TaskAction[]
): Task {
  const task = findTask(run, id);
  if (!task || task.seat.vote) throw taskIsGone(run.state, id);
  expectRunning(run.state);
  const { token, ballot, seat, node } = task;
  // A stand-in's days may have ended since the request was last written.
  if (seat.standIns) staff(run, token, node);

  if (!entitledTo(seat).includes(actor)) throw refusal("NOT_YOUR_TASK", "This task is not yours.", { task: id });
  if (!actorsOf(seat).includes(actor)) {
    throw refusal("TASK_CLAIMED", `${seat.claimedBy} has claimed this task.`, { by: seat.claimedBy });
  }
  if (!openSeats(ballot).includes(seat)) {
    throw refusal("TASK_NOT_OPEN", "This task waits for other people to act first.", { task: id });
  }
  if (taskActions.some((action) => wanted.includes(action) && isPossible(run, task, action))) return task;

  const [action] = wanted;
  const goesBack = action === "reject" || action === "return" || action === "returnToStarter" || action === "jump";
  if (goesBack && kindOf(run.state, task) === "approval" && stepAllows(node, action)) {
    throw pastPivot(run, "the request can only go forward");
  }
  throw refusal("ACTION_NOT_ALLOWED", `"${titleOf(node)}" does not offer "${action}" on this task.`, { action });
}

export function taskIsGone(state: State, task: number): Error {
  return task > state.lastId
    ? refusal("TASK_NOT_FOUND", "This request has no such task.", { task })
    : refusal("TASK_ALREADY_CLOSED", "This task is already closed.", { task });
}

export function expectRunning({ status }: State): void {
  if (status === "suspended") throw refusal("REQUEST_SUSPENDED", "This request is suspended.");
  if (status !== "running") throw refusal("REQUEST_ENDED", `This request is already ${status}.`, { state: status });
}

/** The part that every event about a holder's act has. */
export function actOn(
  { seat, node }: Task,
  { actor, comment }: { actor: string; comment?: string },
): { node: string; task: number; actor: string; comment?: string; for?: string } {
  return { node: node.id, task: seat.id, actor, comment, for: principalOf(seat, actor) };
}
