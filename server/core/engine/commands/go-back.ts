import { isBeforePivot, markForUndo, pastPivot } from "../calls";
import type { OnTask, Submission } from "../command";
import { refusal } from "../refusals";
import { goBack } from "../rewind";
import type { Run } from "../run";
import type { Token, Visit } from "../state";
import { actOn, expectComment, returnTargets, takeTask } from "../task";
import { discard, send } from "../tokens";
import { ancestorsOf, descendantsOf } from "../trail";
import { takeEdits } from "./decide";

/** By whoever holds a task. */
export const returnCommands = { Return: returnRequest, ReturnToStarter: returnRequest, Jump: returnRequest };

/** A `Return` with no `to` goes to the previous step. */
type Returning = OnTask &
  Submission &
  ({ type: "Return"; to?: string } | { type: "ReturnToStarter" } | { type: "Jump"; to: string });

const actions = { Return: "return", ReturnToStarter: "returnToStarter", Jump: "jump" } as const;

/** Sends the request back to a step that it really passed. */
function returnRequest(run: Run, command: Returning): void {
  const { graph, state } = run;
  const how = actions[command.type];
  const task = takeTask(run, command, how);
  const { token, node } = task;

  const to = command.type === "ReturnToStarter" ? graph.start.id : command.to;
  const target = returnTargets(run, task).find((visit) => to === undefined || visit.node === to);
  if (!target) {
    if (state.trail.some((visit) => visit.node === to && isBeforePivot(state, visit))) {
      throw pastPivot(run, "the request cannot go back before it");
    }
    throw refusal("INVALID_TARGET", `"${to}" is not a step that this request passed on its way here.`, { node: to });
  }

  expectComment(state, task, command.comment, false);
  takeEdits(run, task, command, "partial");
  const resumes = node.type === "approval" && node.afterReturn === "resume";
  run.events.push({ type: "RequestReturned", ...actOn(task, command), to: target.node, how, resumes });
  state.decided = true;
  state.returnedAt = state.lastId;
  if (resumes) sendForFix(run, token, target);
  else goBack(run, target);
}

/**
 * Sends a token back for a fix (`afterReturn: "resume"`): it visits `target`, then comes straight back to its step.
 * Parallel branches carry on, and their join waits for it.
 */
function sendForFix(run: Run, token: Token, target: Visit): void {
  const { state } = run;
  const behind = ancestorsOf(state, token);
  const between = descendantsOf(state, target).filter((visit) => behind.includes(visit));
  markForUndo(state, [target, ...between], { reason: "returned", node: target.node });
  discard(state, token);
  send(run, target.node, token.after).resumeAt = token.resumeAt ?? token.node;
}
