import type { UndoTarget } from "../../core/definition/node";
import type { Json } from "../../core/definition/primitives";
import type { Backoff } from "../../runtime/jobs/backoff";
import type { Problem } from "./trace-view";

export type Endpoint = Extract<UndoTarget, { connection: string }>;

/** One call or undo to see through: the payload of its job. All but `progress` is frozen when the job is made. */
export interface CallJob {
  call: number;
  /** 0 is the call itself, 1 its first undo, and so on. */
  leg: number;
  node: string;
  target: UndoTarget;
  /** JSON text, so that every attempt sends the same bytes. */
  body: string;
  timeoutMs: number;
  retry: Backoff & { giveUpAfter?: number };
  /** A query has no effect to be unsure of. */
  reads: boolean;
  repliesLater: boolean;
  progress: Progress;
}

export interface Progress {
  /** The claim that saved this. Any between it and the present one ended without a word. */
  claim: number;
  attempts: number;
  mayHaveApplied: boolean;
}

/** What goes out with each attempt, beside the body. */
export interface Envelope {
  key: string;
  undoes?: string;
  replyToken?: string;
  signal: AbortSignal;
}

/** What came of one attempt. */
export type Reply = { status?: number; problem?: Problem; message?: string } & (
  | { outcome: "applied"; output: Json }
  | { outcome: "accepted" }
  /** A `conclusive` refusal speaks for every attempt with this key, and any other only for this one. */
  | { outcome: "refused"; conclusive: boolean }
  | { outcome: "unsent" | "unknown"; retryAfterMs?: number }
);
