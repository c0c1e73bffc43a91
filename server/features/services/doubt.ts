import { backoffMs } from "../../runtime/jobs/backoff";
import type { CallJob, LookUpJob, Progress, Reply } from "./call-job";
import type { Finding } from "./look-up";
import type { CallDecision } from "./policy";

// A service that ignores idempotency keys acts on every call that it gets. So once an attempt may have applied, the job
// sends the call no more, and only asks about it. Each claim either sends or asks, and the saved `mayHaveApplied` says
// which, so that the next worker knows whether one that died could have sent the call.

/** Whether a second attempt could take effect a second time. By HTTP's own rules, a repeated PUT or DELETE does not. */
export function isUnsafeToRepeat({ reads, leg, target }: CallJob, honoursKeys: boolean): boolean {
  if (reads || honoursKeys || "executor" in target) return false;
  return leg === 0 || (target.method !== "DELETE" && target.method !== "PUT");
}

/** Hands the question to the flow's owners. */
export function inDoubt(problem?: string): CallDecision {
  return { settle: { outcome: "inDoubt", problem } };
}

/** What follows an attempt that got no clear answer. */
export function afterUnknown({ lookUp, retry }: CallJob, before: Progress, reply: Reply, now: number): CallDecision {
  if (!lookUp) return inDoubt(reply.problem ?? (reply.status ? `HTTP ${reply.status}` : undefined));
  const progress = { ...before, attempts: before.attempts + 1, mayHaveApplied: true };
  return { retryInMs: backoffMs(retry, 1), progress: { ...progress, doubt: { since: now, lookUps: 0 } } };
}

/** What follows a look-up that began at `askedAt`. */
export function afterLookUp(
  callJob: CallJob & { lookUp: LookUpJob },
  { doubt: saved, ...progress }: Progress,
  finding: Finding,
  askedAt: number,
): CallDecision {
  if (finding.outcome === "found") {
    return { settle: callJob.repliesLater ? { outcome: "accepted" } : { outcome: "applied", output: finding.output } };
  }
  // A worker that lost its claim may still be sending, until its own time-out.
  const { since, lookUps } = saved ?? { since: askedAt + callJob.timeoutMs, lookUps: 0 };
  const { absentAfterMs, patienceMs } = callJob.lookUp;
  const untilSureMs = since + absentAfterMs - askedAt;

  if (finding.outcome === "lookUpFailed") {
    if (finding.final || untilSureMs + patienceMs <= 0) return inDoubt(finding.problem ?? "LOOKUP_UNCLEAR");
  } else if (untilSureMs <= 0) {
    // A service that has answered the call does have it, so the look-up must be looking in the wrong place.
    if (callJob.answered === "taken") return inDoubt("LOOKUP_UNCLEAR");
    return { retryInMs: 0, progress: { ...progress, mayHaveApplied: false } };
  }
  const waitMs = backoffMs(callJob.retry, lookUps + 1);
  return {
    retryInMs: untilSureMs > 0 ? Math.min(waitMs, untilSureMs) : waitMs,
    progress: { ...progress, doubt: { since, lookUps: lookUps + 1 } },
  };
}
