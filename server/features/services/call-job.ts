import type { UndoTarget } from "../../core/definition/node";
import type { Json } from "../../core/definition/primitives";
import type { Backoff } from "../../runtime/jobs/backoff";
import type { AttemptProblem } from "./trace-view";

export type Endpoint = Extract<UndoTarget, { connection: string }>;

/** The payload of the job for one call or undo. Everything but `progress` is fixed when the job is made. */
export interface CallJob {
  call: number;
  /** The call's `ordinal`, from which its keys are made. */
  ordinal?: number;
  /** 0 is the call itself, 1 its first undo, and so on. */
  leg: number;
  node: string;
  target: UndoTarget;
  /** JSON text, so that every attempt sends the same bytes. */
  body: string;
  timeoutMs: number;
  retry: Backoff & { giveUpAfter?: number };
  /** Whether this is a query, which changes nothing at the service and so never needs an undo. */
  reads: boolean;
  repliesLater: boolean;
  progress: Progress;
}

export interface Progress {
  /** The last claim that saved a result. If this is claim 5 and it holds 3, worker 4 died, and its call may have applied. */
  claim: number;
  /** The attempts that count towards `giveUpAfter`. */
  attempts: number;
  mayHaveApplied: boolean;
}

/** What came of one attempt. */
export type Reply = { status?: number; problem?: AttemptProblem; message?: string; repeat?: Repeat } & (
  | { outcome: "applied"; output: Json; unreadable?: true }
  | { outcome: "accepted" }
  /** The service refused the call, and would refuse every retry with this key. */
  | { outcome: "refused" }
  /** `blocked` says that the set-up is at fault, such as a token or a certificate, so someone has to put it right. */
  | { outcome: "unsent" | "unknown"; retryAfterMs?: number; blocked?: true }
);

/** The service had seen the key before: it replayed its answer, had got another body with it, or has undone the call. */
export type Repeat = "replayed" | "mismatch" | "undone";
