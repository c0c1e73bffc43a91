import type { CallResult } from "../../core/engine/command";
import { backoffMs } from "../../runtime/jobs/backoff";
import type { CallJob, Progress, Repeat, Reply } from "./call-job";
import { lockoutWaitMs } from "./transports/transport";

export type CallDecision =
  | { settle: CallResult }
  /** `blocked` names the fault in the set-up that the owners must hear of. */
  | { retryInMs: number; progress: Progress; blocked?: string }
  /** The service knows of a call that the database does not, so the database has gone back in time. */
  | { forgotten: Repeat };

/** After this many attempts in a row that died with their worker, the call waits as it would after a failure. */
const lossesBeforeRest = 5;
const longestWaitMs = 24 * 60 * 60 * 1_000;

/** How many attempts since the last saved one died with their worker. */
export function lostBefore({ progress }: CallJob, claim: number): number {
  return claim - progress.claim - 1;
}

/** Where a call's job stands when it is claimed. A lost attempt counts, and may have applied. */
export function progressAt(callJob: CallJob, claim: number): Progress {
  const { progress, reads } = callJob;
  const lost = lostBefore(callJob, claim);
  const mayHaveApplied = progress.mayHaveApplied || (lost > 0 && !reads);
  // A worker that died during a look-up made no attempt.
  return { ...progress, claim, attempts: progress.attempts + (progress.doubt ? 0 : lost), mayHaveApplied };
}

/** What to do in place of an attempt, if none may begin. */
export function beforeAttempt(callJob: CallJob, progress: Progress, stopped: boolean): CallDecision | undefined {
  if (stopped) {
    const message = "Stopped before the outcome was known";
    return { settle: progress.mayHaveApplied ? { outcome: "unknown", message } : { outcome: "unsent" } };
  }
  const rests = lostBefore(callJob, progress.claim) >= lossesBeforeRest;
  return rests || exhausted(callJob, progress) ? retryOrGiveUp(callJob, progress) : undefined;
}

/** Reads the statuses whose meaning depends on what was sent. */
export function interpreted({ leg, target }: CallJob, { claim }: Progress, reply: Reply, honoursKeys: boolean): Reply {
  const { status = 0, problem } = reply;
  if (status < 400 || problem || "executor" in target || target.retryOn?.includes(status)) return reply;
  // What an undo was to delete is gone already.
  if (leg > 0 && target.method === "DELETE" && (status === 404 || status === 410) && reply.outcome === "unsent") {
    return { outcome: "applied", output: null, status };
  }
  // A 409 says "still in flight" only of a key. Without keys it is a no, unless an earlier attempt is what conflicts.
  if (status === 409 && !honoursKeys && claim === 1) return { ...reply, outcome: "refused" };
  return reply;
}

export function afterAttempt(callJob: CallJob, before: Progress, reply: Reply): CallDecision {
  const progress = { ...before, attempts: before.attempts + 1 };
  if (reply.repeat && isForgotten(callJob, before, reply)) return { forgotten: reply.repeat };
  switch (reply.outcome) {
    case "applied":
      return { settle: { outcome: "applied", output: reply.output, unreadable: reply.unreadable } };
    case "accepted":
      return { settle: { outcome: "accepted" } };
    case "refused":
      return { settle: { outcome: "refused", message: reply.message || `HTTP ${reply.status}` } };
    default:
      progress.mayHaveApplied ||= reply.outcome === "unknown" && !callJob.reads;
      if (!reply.blocked) return retryOrGiveUp(callJob, progress, reply.retryAfterMs);
      // A fault in the set-up uses up no attempt, so it never fails a request.
      return {
        retryInMs: waitMs(callJob, progress.claim, Math.max(reply.retryAfterMs ?? 0, reply.status ? lockoutWaitMs : 0)),
        progress: { ...progress, attempts: before.attempts },
        blocked: reply.status
          ? `HTTP ${reply.status}`
          : (reply.problem === "TLS_FAILED" && reply.message) || reply.problem,
      };
  }
}

/**
 * Whether the service had seen this key although Assent has no record of an attempt that explains it, as after a
 * restore.
 */
function isForgotten(
  { reads, answered }: CallJob,
  { claim, mayHaveApplied }: Progress,
  { repeat, outcome }: Reply,
): boolean {
  if (reads) return false;
  // Assent's own retries cannot cause `mismatch` or `undone`: every attempt has the same body, and an undo begins only
  // after the call's last attempt.
  if (repeat !== "replayed") return true;
  // A replayed failure after the first claim is no evidence, since the service may have stored its 403 to an earlier
  // attempt.
  return !mayHaveApplied && !answered && (claim === 1 || outcome === "applied" || outcome === "accepted");
}

function exhausted({ retry }: CallJob, { attempts }: Progress): boolean {
  return retry.giveUpAfter !== undefined && attempts >= retry.giveUpAfter;
}

function retryOrGiveUp(callJob: CallJob, progress: Progress, atLeastMs = 0): CallDecision {
  if (exhausted(callJob, progress)) {
    const outcome = callJob.undoOnlyIfSent && !progress.mayHaveApplied ? "unsent" : "unknown";
    return { settle: { outcome, message: `Given up after attempt ${progress.attempts}` } };
  }
  return { retryInMs: waitMs(callJob, progress.attempts, atLeastMs), progress };
}

function waitMs({ retry }: CallJob, failures: number, atLeastMs: number): number {
  return Math.min(Math.max(backoffMs(retry, failures), atLeastMs), longestWaitMs);
}
