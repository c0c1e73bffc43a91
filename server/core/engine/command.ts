import type { Json, Values } from "../definition/primitives";

/** Approvers picked for later steps, by node. */
export type Picks = Record<string, string[]>;

/** Who takes over a leaver's tasks. */
export interface HandOver {
  from: string;
  to: string;
}

export interface Act {
  actor: string;
  comment?: string;
}

export interface OnTask extends Act {
  task: number;
}

export interface Submission {
  /** Unchecked values as they were sent: only the changed ones, or the whole form. */
  form?: Record<string, unknown>;
  /** The form's revision that the actor saw. If it has changed since, the command is refused. */
  revision?: number;
}

/** A command by an administrator or an owner of the flow. The engine does not check that right, so the runtime must. */
export interface RepairAct {
  actor: string;
  reason: string;
}

export interface Start extends Act {
  /** The number that the runtime has taken for it from the flow's series. */
  number?: string;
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
  /** An attempt may have applied, and the service ignores keys, so the call can be neither repeated nor undone. */
  | { outcome: "inDoubt"; problem?: string }
  /** Given up or stopped before any attempt could have had an effect. */
  | { outcome: "unsent"; message?: string };

export type UndoResult =
  | { hints?: Values }
  | { refused: string }
  /** An attempt may have applied, and the service ignores keys. */
  | { inDoubt: true; problem?: string }
  /** The service took the undo, and will report later. */
  | { accepted: true };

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
