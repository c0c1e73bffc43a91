import { dispatch, enterPhase, isBeforePivot, pastPivot, serviceNodeOf, settle } from "../calls";
import { refusal } from "../refusals";
import { replayFrom } from "../rewind";
import { nextId, nodeOf, type Run, titleOf } from "../run";
import type { Call } from "../state";
import { finishUndo, startUndo } from "../undo";
import { isOpen } from "../waiting";
import { beginRepair, type OnIncident } from "./repair";

export const restoreCommands = { Reconcile: reconcile, NoteRestore: noteRestore };

// After a restore, services may hold calls and undos that the request has forgotten. People can go on deciding, but
// the request sends nothing and does not end until an owner has compared it with those services.

/** Says that the database was restored from a backup. `node` is the step whose service revealed it, if one did. */
function noteRestore(run: Run, { node }: { node?: string }): void {
  const { state } = run;
  const steps = commandsIn(run);
  const [first] = steps;
  if (first === undefined || state.restored || !isOpen(state)) return;

  const latest = state.calls.findLast((call) => steps.includes(call.node));
  state.restored = { id: nextId(run), node: node ?? latest?.node ?? first, steps };
  for (const call of state.calls) {
    if (call.phase === "calling" || call.phase === "undoing") enterPhase(run, call, call.phase);
    if (call.phase === "stopping")
      settle(run, call, { outcome: "unknown", message: "Stopped before the outcome was known" });
  }
}

/**
 * Records what the owner found at the services. The steps in `afresh` have no effect there, so they are called again
 * under new idempotency keys. Every other step keeps its key, so that its service can recognise a repeat.
 */
function reconcile(run: Run, command: OnIncident & { afresh: string[] | "all" }): void {
  const { state, world } = run;
  beginRepair(run, command, "reconcile");
  const steps = commandsIn(run);
  const afresh = steps.filter((step) => command.afresh === "all" || command.afresh.includes(step));
  const gone = state.calls.filter((call) => afresh.includes(call.node));
  const held = state.calls.filter((call) => !gone.includes(call));

  const forgotten = steps.filter((step) => !afresh.includes(step) && !held.some((call) => call.node === step));
  if (state.hasLostKeys && forgotten[0] !== undefined) throw keyLost(run, forgotten[0]);

  delete state.restored;
  delete state.hasLostKeys;
  state.mayBeKnown = forgotten;
  // New calls need idempotency keys that no lost call has used. The lost ones may have taken any of the next ordinals,
  // so continue from the time in milliseconds, which no count can have reached.
  for (const step of afresh)
    state.callCounts = { ...state.callCounts, [step]: Math.max(world.now, Number(state.callCounts?.[step]) || 0) };

  for (const call of held) {
    if (call.phase === "calling") dispatch(run, call, true);
    if (call.phase === "undoing") startUndo(run, call, call.undoIndex ?? 0, true);
  }
  const toRepeat = state.ending ? [] : gone.filter((call) => !call.owed);
  for (const call of gone) forget(run, call);
  for (const call of toRepeat) callAfresh(run, call);
}

/** The refusal for a call that took effect but whose idempotency key is lost. A new key would apply it twice. */
function keyLost({ graph }: Run, node: string): Error {
  const message =
    `The backup is from release 0.1.0, and lacks the key of the call that "${titleOf(nodeOf(graph, node))}" made. ` +
    "Undo that call in its service, or move the request past the step. Then call the step afresh.";
  return refusal("CALL_KEY_LOST", message, { node });
}

function commandsIn({ graph }: Run): string[] {
  return [...graph.nodes.values()].filter(({ type }) => type === "command").map(({ id }) => id);
}

function forget(run: Run, call: Call): void {
  // A step's further undos may go to other services, so they are still sent.
  if (call.phase === "undoing") {
    finishUndo(run, call);
    return;
  }
  run.state.calls = run.state.calls.filter((other) => other !== call);
  run.events.push({ type: "CallVoided", call: call.id, node: call.node });
}

/** Goes back to the call's visit as after an edit: approvals are kept, and calls that used its output are undone. */
function callAfresh(run: Run, call: Call): void {
  const { state } = run;
  const step = titleOf(serviceNodeOf(run, call));
  if (state.cancelling) {
    throw refusal("ACTION_NOT_ALLOWED", `"${step}" cannot be called afresh while a cancellation is being decided.`);
  }
  if (call.after) {
    throw refusal(
      "ACTION_NOT_ALLOWED",
      `"${step}" was called in an earlier round of a loop. Move the request back first.`,
    );
  }
  // A visit in `state.kept` needs nothing here: it makes a new call when its node is next reached.
  const visit = [...state.trail, ...state.tokens].find((candidate) => candidate.call === call.id);
  if (!visit) return;
  if (isBeforePivot(state, visit)) throw pastPivot(run, `"${step}", which came before it, cannot be called afresh`);
  // If a token has been sent back for a fix (`resumeAt`), `reconsider` goes back to the visit after that fix.
  if (state.tokens.every((token) => token.resumeAt === undefined)) replayFrom(run, visit, new Set([call.node]));
}
