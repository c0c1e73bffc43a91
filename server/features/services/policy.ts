import type { CallResult } from "../../core/engine/command";
import { backoffMs } from "../../runtime/jobs/backoff";
import type { CallJob, Progress, Reply } from "./call-job";

export type Decision = { settle: CallResult } | { retryInMs: number; progress: Progress };

/** After this many attempts in a row that died with their worker, the call waits as it would after a failure. */
const lossesBeforeRest = 5;
const longestWaitMs = 24 * 60 * 60 * 1_000;

/** How many attempts ended without a word between the last saved one and this claim. */
export function lostBefore({ progress }: CallJob, claim: number): number {
  return claim - progress.claim - 1;
}

/** Where a call's job stands when it is claimed. A lost attempt counts, and may have applied. */
export function progressAt(callJob: CallJob, claim: number): Progress {
  const { progress, reads } = callJob;
  const lost = lostBefore(callJob, claim);
  return { claim, attempts: progress.attempts + lost, mayHaveApplied: progress.mayHaveApplied || (lost > 0 && !reads) };
}

/** What to do in place of an attempt, if none may begin. */
export function beforeAttempt(callJob: CallJob, progress: Progress, stopped: boolean): Decision | undefined {
  if (stopped) {
    const message = "Stopped before the outcome was known";
    return { settle: progress.mayHaveApplied ? { outcome: "unknown", message } : { outcome: "unsent" } };
  }
  const rests = lostBefore(callJob, progress.claim) >= lossesBeforeRest;
  return rests || exhausted(callJob, progress) ? retryOrGiveUp(callJob, progress) : undefined;
}

export function afterAttempt(callJob: CallJob, before: Progress, reply: Reply): Decision {
  const progress = { ...before, attempts: before.attempts + 1 };
  switch (reply.outcome) {
    case "applied":
      return { settle: { outcome: "applied", output: reply.output } };
    case "accepted":
      return { settle: { outcome: "accepted" } };
    case "refused":
      // A 401 after a timeout says nothing of the attempt that timed out. A refused undo goes to a person either way.
      if (!reply.conclusive && before.mayHaveApplied && callJob.leg === 0) return retryOrGiveUp(callJob, progress);
      return { settle: { outcome: "refused", message: reply.message || `HTTP ${reply.status}` } };
    default:
      progress.mayHaveApplied ||= reply.outcome === "unknown" && !callJob.reads;
      return retryOrGiveUp(callJob, progress, reply.retryAfterMs);
  }
}

function exhausted({ retry }: CallJob, { attempts }: Progress): boolean {
  return retry.giveUpAfter !== undefined && attempts >= retry.giveUpAfter;
}

function retryOrGiveUp(callJob: CallJob, progress: Progress, atLeastMs = 0): Decision {
  if (exhausted(callJob, progress)) {
    return { settle: { outcome: "unknown", message: `Given up after attempt ${progress.attempts}` } };
  }
  const waitMs = Math.max(backoffMs(callJob.retry, progress.attempts), atLeastMs);
  return { retryInMs: Math.min(waitMs, longestWaitMs), progress };
}
