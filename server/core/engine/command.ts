import type { Json, Values } from "../definition/primitives";

/** Approvers picked for later steps, by node. */
export type Picks = Record<string, string[]>;

/** Who takes over a leaver's tasks. */
export interface HandOver {
  from: string;
  to: string;
}

interface Act {
  actor: string;
  comment?: string;
}

interface OnTask extends Act {
  task: number;
}

interface Submission {
  /** Unchecked values as they were sent: only the changed ones, or the whole form. */
  form?: Record<string, unknown>;
  /** The form's revision that the actor saw. If it has changed since, the command is refused. */
  revision?: number;
}

/** A command by an administrator or an owner of the flow. The engine does not check that right, so the runtime must. */
interface Repair {
  actor: string;
  reason: string;
}

export interface Start extends Act {
  form: Record<string, unknown>;
  picks?: Picks;
  copyTo?: string[];
}

export type CallResult =
  /** If the reply was `unreadable`, the output is `null`. */
  | { outcome: "applied"; output: Json; unreadable?: true }
  | { outcome: "refused"; message: string }
  /** The service took the call, and will report later. */
  | { outcome: "accepted" }
  /** Given up or stopped, after an attempt that may have applied. */
  | { outcome: "unknown"; message: string }
  /** Stopped before any attempt could have had an effect. */
  | { outcome: "unsent" };

export type Command =
  // By whoever holds a task. On a consultation, Agree and Reject are opinions.
  | ({ type: "Agree"; picks?: Picks; copyTo?: string[] } & OnTask & Submission)
  /** At a step with `mayVeto`, it ends the vote unless it is `oneVote`. */
  | ({ type: "Reject"; oneVote?: boolean } & OnTask & Submission)
  | ({ type: "Resubmit"; picks?: Picks; copyTo?: string[] } & OnTask & Submission)
  /** With no `to`, to the previous step. */
  | ({ type: "Return"; to?: string } & OnTask & Submission)
  | ({ type: "ReturnToStarter" } & OnTask & Submission)
  | ({ type: "Jump"; to: string } & OnTask & Submission)
  | ({ type: "TakeBack" } & OnTask)
  | ({ type: "Transfer"; to: string } & OnTask & Submission)
  | ({ type: "AddSign"; users: string[]; position: "before" | "after" | "alongside" } & OnTask & Submission)
  | ({ type: "Consult"; users: string[]; wait?: boolean } & OnTask & Submission)
  | ({ type: "AddCandidates"; users: string[] } & OnTask & Submission)
  /** Removes undecided people from the task's step: oneself or people whom one added, or anyone if `administers`. */
  | ({ type: "RemoveActors"; users: string[]; administers?: boolean } & OnTask)
  | ({ type: "Claim" } & OnTask)
  | ({ type: "Release" } & OnTask & Submission)
  // By the starter.
  | ({ type: "Withdraw" } & Act)
  | ({ type: "Nudge" } & Act)
  | ({ type: "RequestCancellation" } & Act)
  // By anyone who may see the request, which the runtime must check.
  | { type: "Comment"; actor: string; comment: string }
  | ({ type: "Copy"; users: string[] } & Act)
  // By an administrator or an owner of the flow.
  | ({ type: "Suspend" } & Repair)
  | ({ type: "Resume" } & Repair)
  | ({ type: "Terminate" } & Repair)
  /** `target` is a task, or an incident about missing approvers. With `from`, only that holder is replaced. */
  | ({ type: "Reassign"; target: number; to: string[]; from?: string } & Repair)
  | ({ type: "RevokeCopy"; users: string[] } & Repair)
  | ({ type: "Move"; to: string } & Repair)
  /** Checks that the request fits the graph that this command is run on, which is the new version's. */
  | ({ type: "Migrate"; fromVersion: number; toVersion: number } & Repair)
  | ({ type: "RetryIncident"; incident: number } & Repair)
  /** Stops a forward call, fails the request and undoes what was done. */
  | ({ type: "GiveUpCall"; incident: number } & Repair)
  /** Records that a call or an undo was carried out by hand. */
  | ({ type: "SettleByHand"; incident: number; output?: Json } & Repair)
  /** After a restore: the steps in `afresh` never happened or were undone, and all others stand. */
  | ({ type: "Reconcile"; incident: number; afresh: string[] | "all" } & Repair)
  // By the runtime. A repeat, or one that comes late, changes nothing.
  /** Fires what is due. Send it at `wakeAt(state)`. With `failed`, it raises an incident for what is due instead. */
  | { type: "Tick"; failed?: boolean }
  /** Brings open tasks in line with the directory: leavers, and stand-ins that begin or end. */
  | { type: "Restaff"; handOver?: HandOver }
  /** Gives a `Question` its answer, or says that its extension is not registered. */
  | { type: "Answer"; token: number; answer: { value: Json } | { unregistered: string } }
  /** Says that the database was restored from a backup. `node` is the step whose service revealed it, if one did. */
  | { type: "NoteRestore"; node?: string }
  /** Says that a call or its undo cannot get through until someone corrects the set-up. */
  | { type: "NoteBlockedCall"; call: number; detail: string }
  | { type: "SettleCall"; call: number; result: CallResult }
  | { type: "SettleUndo"; call: number; index: number; result: { hints?: Values } | { refused: string } };

export type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;

/**
 * A question for an extension, which the pure engine cannot call. The runtime sends `Answer` in the same transaction.
 */
export type Question = {
  token: number;
  node: string;
} /** The answer is the usernames from each named rule, as `{ [name]: string[] }`. */ & (
  | { kind: "people"; names: string[] }
  /** The answer is one of `options`, the ids of the next nodes. */
  | { kind: "decision"; name: string; options: string[] }
  | { kind: "handler"; name: string; input: Values }
);
