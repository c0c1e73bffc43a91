import type { CallResult } from "../engine/command";
import { backoffMs } from "../jobs/backoff";
import type { Errand, Progress, Reply } from "./errand";

export type Decision = { settle: CallResult } | { retryInMs: number; progress: Progress };

/** After this many attempts in a row that died with their worker, the call waits as it would after a failure. */
const lossesBeforeRest = 5;
const longestWaitMs = 24 * 60 * 60 * 1_000;

/** How many attempts ended without a word between the last saved one and this claim. */
export function lostBefore({ progress }: Errand, claim: number): number {
  return claim - progress.claim - 1;
}

/** Where an errand stands when it is claimed. A lost attempt counts, and may have applied. */
export function progressAt(errand: Errand, claim: number): Progress {
  const { progress, reads } = errand;
  const lost = lostBefore(errand, claim);
  return { claim, attempts: progress.attempts + lost, mayHaveApplied: progress.mayHaveApplied || (lost > 0 && !reads) };
}

/** What to do in place of an attempt, if none may begin. */
export function beforeAttempt(errand: Errand, progress: Progress, stopped: boolean): Decision | undefined {
  if (stopped) {
    const message = "Stopped before the outcome was known";
    return { settle: progress.mayHaveApplied ? { outcome: "unknown", message } : { outcome: "unsent" } };
  }
  const rests = lostBefore(errand, progress.claim) >= lossesBeforeRest;
  return rests || exhausted(errand, progress) ? retryOrGiveUp(errand, progress) : undefined;
}

export function afterAttempt(errand: Errand, before: Progress, reply: Reply): Decision {
  const progress = { ...before, attempts: before.attempts + 1 };
  switch (reply.outcome) {
    case "applied":
      return { settle: { outcome: "applied", output: reply.output } };
    case "accepted":
      return { settle: { outcome: "accepted" } };
    case "refused":
      // A 401 after a timeout says nothing of the attempt that timed out. A refused undo goes to a person either way.
      if (!reply.conclusive && before.mayHaveApplied && errand.leg === 0) return retryOrGiveUp(errand, progress);
      return { settle: { outcome: "refused", message: reply.message || `HTTP ${reply.status}` } };
    default:
      progress.mayHaveApplied ||= reply.outcome === "unknown" && !errand.reads;
      return retryOrGiveUp(errand, progress, reply.retryAfterMs);
  }
}

function exhausted({ retry }: Errand, { attempts }: Progress): boolean {
  return retry.giveUpAfter !== undefined && attempts >= retry.giveUpAfter;
}

function retryOrGiveUp(errand: Errand, progress: Progress, atLeastMs = 0): Decision {
  if (exhausted(errand, progress)) {
    return { settle: { outcome: "unknown", message: `Given up after attempt ${progress.attempts}` } };
  }
  const waitMs = Math.max(backoffMs(errand.retry, progress.attempts), atLeastMs);
  return { retryInMs: Math.min(waitMs, longestWaitMs), progress };
}
