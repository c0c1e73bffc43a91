import type { Json } from "../../core/definition/primitives";
import type { Method } from "../../core/definition/service-settings";
import type { Backoff } from "../../runtime/jobs/backoff";
import type { AttemptProblem } from "./trace-view";

/** An HTTP request as it goes out. The path is encoded, and has its query. */
export interface Outgoing {
  method?: Method;
  path: string;
  body?: string;
}

export type Target =
  { executor: string } | (Omit<Outgoing, "body"> & { connection: string; refusedOn?: number[]; retryOn?: number[] });

/** The payload of the job for one call or undo. Everything but `progress` is fixed when the job is made. */
export interface CallJob {
  call: number;
  /** The call's `ordinal`, from which its keys are made. */
  ordinal?: number;
  /** 0 is the call itself, 1 its first undo, and so on. */
  leg: number;
  node: string;
  target: Target;
  /** JSON text, so that every attempt sends the same bytes. */
  body?: string;
  timeoutMs: number;
  retry: Backoff & { giveUpAfter?: number };
  /** Whether this is a query, which changes nothing at the service and so never needs an undo. */
  reads: boolean;
  repliesLater: boolean;
  lookUp?: LookUpJob;
  /** How the service has answered this call before, if it is being sent again after an answer. */
  answered?: "taken" | "refused";
  /** Set where an undo cannot be sent just in case, as when it needs an id from the reply. */
  undoOnlyIfSent?: true;
  progress: Progress;
}

/** How to ask the service whether the call took effect. */
export interface LookUpJob extends Outgoing {
  at?: string;
  absentOn: number[];
  /** Whether a reply may be the record itself. Otherwise it has to be a list, or hold the result under `at`. */
  givesRecord: boolean;
  absentAfterMs: number;
  /** How much longer the service may fail to answer before the owners are asked. */
  patienceMs: number;
}

export interface Progress {
  /** The last claim that saved a result. If this is claim 5 and it holds 3, worker 4 died, and its call may have applied. */
  claim: number;
  /** The attempts that count towards `giveUpAfter`. */
  attempts: number;
  mayHaveApplied: boolean;
  /** Set while look-ups go on: when the unanswered attempt ended, in epoch milliseconds, and how many have been made. */
  doubt?: { since: number; lookUps: number };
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
