import type { Json } from "../../../server/core/definition/primitives";
import {
  type Command,
  copiedPeople,
  incidents,
  offersTo,
  openTasks,
  type Question,
  type TaskOffer,
} from "../../../server/core/engine";
import type { View } from "../../../server/core/engine/run";
import type { Dice } from "./dice";
import { usernames } from "./random-flow";

const everyone = [...usernames, "gus", "zoe", "root"];
const repair = { actor: "root", reason: "At random" };
const restore = { type: "NoteRestore" } as const;

export function answerAtRandom(question: Question): Json | undefined {
  if (question.kind === "people") return { desk: ["gus", "ann"] };
  return question.kind === "handler" && question.name === "echo" ? question.input : undefined;
}

export function randomForm(dice: Dice): Record<string, unknown> {
  return dice.pick([
    { amount: dice.pick([5, 100, 900]) },
    { note: dice.pick(["a", "b"]) },
    { who: dice.pick(usernames) },
    { centre: dice.pick(["WEB", "OPS", "LAB"]) },
  ]);
}

/** Mostly what a person is offered, or what the request waits for; now and then anything, by anyone. */
export function randomCommand(view: View, dice: Dice): Command {
  const roll = dice.below(20);
  const command =
    (roll < 1 ? administer(view, dice) : undefined) ??
    (roll < 2 ? meddle(view, dice) : undefined) ??
    (roll < 7 ? mend(view, dice) : undefined) ??
    (roll < 11 ? serve(view, dice) : undefined) ??
    act(view, dice) ??
    serve(view, dice) ??
    mend(view, dice);
  return (
    command ?? { type: view.state.status === "completed" ? "RequestCancellation" : "Tick", actor: view.state.starter }
  );
}

/** The command that brings a request nearest to its end. */
export function helpfulCommand(view: View, dice: Dice): Command {
  const { state } = view;
  const [task] = openTasks(state);
  const incident = incidents(state).at(-1);
  const call = state.calls.find(({ phase }) => ["calling", "stopping", "accepted", "undoing"].includes(phase));
  if (state.status === "suspended") return { type: "Resume", ...repair };
  if (state.restored) return { type: "Reconcile", incident: state.restored.id, afresh: [], ...repair };
  // A result that would change an approval from before the pivot cannot be written.
  if (incident?.reason === "WRITE_FAILED" && state.status === "running") return { type: "Terminate", ...repair };
  if (incident?.repairs.includes("byHand"))
    return { type: "SettleByHand", incident: incident.id, output: {}, ...repair };
  if (call?.phase === "undoing") return { type: "SettleUndo", call: call.id, index: call.undoIndex ?? 0, result: {} };
  if (call) return { type: "SettleCall", call: call.id, result: { outcome: "applied", output: {} } };
  if (task) return { type: "Agree", task: task.id, actor: dice.pick(task.actors) };
  if (incident?.repairs.includes("reassign"))
    return { type: "Reassign", target: incident.id, to: [`spare${state.lastId % 50}`], ...repair };
  return incident ? { type: "Terminate", ...repair } : { type: "Tick" };
}

function act({ graph, state, world }: View, dice: Dice): Command | undefined {
  const holders = openTasks(state).flatMap((task) => task.actors);
  const actor = dice.pick(holders.length > 0 && !dice.oneIn(6) ? holders : everyone);
  const offer = dice.pick(offersTo(graph, state, actor, world).tasks);
  return offer && commandFor(offer, actor, dice);
}

function commandFor(offer: TaskOffer, actor: string, dice: Dice): Command {
  const form = offer.editable.length > 0 && dice.oneIn(3) ? randomForm(dice) : undefined;
  const base = { task: offer.id, actor };
  const users = [dice.pick(everyone)];
  const action = offer.actions.includes("agree") && dice.oneIn(2) ? "agree" : dice.pick(offer.actions);
  switch (action) {
    case "agree":
    case "resubmit": {
      const picks = Object.fromEntries(offer.picks.map(({ node }) => [node, dice.oneIn(2) ? users : []]));
      return { type: action === "agree" ? "Agree" : "Resubmit", ...base, form, picks };
    }
    case "reject":
      return { type: dice.oneIn(2) ? "Reject" : "Agree", ...base, form };
    case "voteAgainst":
      return { type: "Reject", oneVote: true, ...base, form };
    case "return":
      return { type: "Return", ...base, form };
    case "returnToStarter":
      return { type: "ReturnToStarter", ...base, form };
    case "jump":
      return { type: "Jump", ...base, to: dice.pick(offer.returnTargets) };
    case "transfer":
      return { type: "Transfer", ...base, form, to: dice.pick(everyone) };
    case "addSign":
      return { type: "AddSign", ...base, form, users, position: dice.pick(["before", "after", "alongside"]) };
    case "addCandidate":
      return { type: "AddCandidates", ...base, form, users };
    case "consult":
      return { type: "Consult", ...base, form, users, wait: dice.oneIn(2) };
    case "removeActor":
      return { type: "RemoveActors", ...base, users: [dice.pick(offer.removable)] };
    case "claim":
      return { type: "Claim", ...base };
    case "release":
      return { type: "Release", ...base, form };
    case "takeBack":
      return { type: "TakeBack", ...base };
  }
}

function serve({ state }: View, dice: Dice): Command | undefined {
  if (state.restored) return undefined;
  const call = dice.pick(
    state.calls.filter(({ phase }) => phase !== "applied" && phase !== "refused" && phase !== "unknown"),
  );
  if (!call) return undefined;
  if (dice.oneIn(12))
    return dice.pick<Command>([{ type: "NoteBlockedCall", call: call.id, detail: "HTTP 401" }, restore]);
  if (call.phase === "undoing") {
    return {
      type: "SettleUndo",
      call: call.id,
      index: call.undoIndex ?? 0,
      result: dice.sometimes(3, [{ refused: "No" }, { inDoubt: true }, { accepted: true }, { accepted: true }]) ?? {},
    };
  }
  const output = dice.sometimes(6, [{ price: "free" }]) ?? { id: call.id, price: dice.pick([5, 900]) };
  const mishap = dice.sometimes(5, [
    { outcome: "inDoubt" },
    { outcome: "refused", message: "No" },
    { outcome: "unknown", message: "Timed out" },
    { outcome: call.phase === "stopping" ? "unsent" : "accepted" },
  ]);
  return { type: "SettleCall", call: call.id, result: mishap ?? { outcome: "applied", output } };
}

function mend({ state }: View, dice: Dice): Command | undefined {
  if (state.status === "suspended" && dice.oneIn(2)) return { type: "Resume", ...repair };
  const incident = dice.pick(incidents(state));
  if (!incident) return undefined;
  const how = dice.pick(incident.repairs);
  if (how === "reassign") return { type: "Reassign", target: incident.id, to: [dice.pick(everyone)], ...repair };
  if (how === "reconcile") {
    return {
      type: "Reconcile",
      incident: incident.id,
      afresh: incident.steps?.filter(() => dice.oneIn(2)) ?? [],
      ...repair,
    };
  }
  const type = ({ retry: "RetryIncident", resend: "Resend", giveUp: "GiveUpCall", byHand: "SettleByHand" } as const)[
    how
  ];
  return { type, incident: incident.id, ...repair };
}

function administer({ graph, state }: View, dice: Dice): Command {
  const task = dice.pick(openTasks(state));
  return dice.pick<Command>([
    { type: "Suspend", ...repair },
    restore,
    { type: dice.oneIn(3) ? "Terminate" : "Resume", ...repair },
    { type: "Move", to: dice.pick([...graph.nodes.keys()]), ...repair },
    { type: "RevokeCopy", users: [dice.pick(copiedPeople(state)) ?? "ann"], ...repair },
    { type: "Migrate", fromVersion: 1, toVersion: 1, ...repair },
    { type: "Reassign", target: task?.id ?? 0, to: [dice.pick(everyone)], ...repair },
    { type: "RemoveActors", task: task?.id ?? 0, users: [dice.pick(everyone)], administers: true, actor: "root" },
  ]);
}

function meddle({ state }: View, dice: Dice): Command {
  const actor = dice.oneIn(2) ? state.starter : dice.pick(everyone);
  const task = dice.below(state.lastId + 2);
  return dice.pick<Command>([
    { type: dice.oneIn(3) ? "Withdraw" : "Nudge", actor },
    { type: "Comment", actor, comment: "Hm" },
    { type: "Copy", actor, users: [dice.pick(everyone)] },
    { type: dice.pick(["Agree", "Reject", "Return", "TakeBack", "Claim"] as const), actor, task },
    { type: "SettleUndo", call: task, index: 3, result: {} },
  ]);
}
