import { placeholdersIn } from "../../core/definition/address";
import { isRecord } from "../../core/definition/plain-json";
import type { Json } from "../../core/definition/primitives";
import { valueAt } from "../../core/definition/reply-path";
import type { Parts } from "../../core/definition/request-parts";
import { durationMs } from "../../core/engine/calendar";
import type { ServiceNode } from "../../core/engine/calls";
import type { LookUpJob, Reply } from "./call-job";
import { outgoing } from "./outgoing";
import type { AttemptProblem } from "./trace-view";

/** What a look-up says of a call. `lookUpFailed` says nothing, and is `final` if asking again would not help. */
export type Finding =
  | { outcome: "found"; output: Json; problem?: undefined }
  | { outcome: "notFound"; problem?: undefined }
  | { outcome: "lookUpFailed"; problem?: AttemptProblem; final: boolean };

export function lookUpJobOf(step: ServiceNode, sent: Parts<Json>): LookUpJob | undefined {
  if (step.type !== "command" || !step.lookUp) return undefined;
  const { path, at, absentOn, absentAfter } = step.lookUp;
  // To `GET /orders/{reference}`, a 404 means that there is none. To a search, it means that the path is wrong.
  const namesRecord = placeholdersIn(path.split("?", 1)[0] ?? "").length > 0;
  return {
    ...outgoing(step.lookUp, sent, "GET"),
    at,
    absentOn: absentOn ?? (namesRecord ? [404] : []),
    givesRecord: namesRecord || absentOn !== undefined || at !== undefined,
    absentAfterMs: durationMs(absentAfter),
    patienceMs: durationMs(step.retry.incidentAfter),
  };
}

/**
 * Reads a look-up's reply. A wrong "found" would skip an order and a wrong "not found" would repeat one, so anything
 * but exactly one record, or a plain "none", decides nothing.
 */
export function findingIn({ at, absentOn, givesRecord }: LookUpJob, reply: Reply): Finding {
  const { status, problem } = reply;
  if (status !== undefined && !problem && (status === 204 || absentOn.includes(status))) return { outcome: "notFound" };
  if (reply.outcome === "unsent" || reply.outcome === "unknown") {
    return { outcome: "lookUpFailed", problem, final: reply.blocked === true };
  }

  const result = reply.outcome === "applied" && !reply.unreadable ? valueAt(reply.output, at) : undefined;
  if (result === null && at !== undefined) return { outcome: "notFound" };
  const records = Array.isArray(result) ? result : givesRecord && result !== undefined ? [result] : undefined;
  if (records?.length === 0) return { outcome: "notFound" };
  const [record, ...others] = records ?? [];
  if (others.length > 0) return { outcome: "lookUpFailed", problem: "LOOKUP_AMBIGUOUS", final: true };
  if (isRecord(record) && Object.keys(record).length > 0) return { outcome: "found", output: record };
  return { outcome: "lookUpFailed", problem: "LOOKUP_UNCLEAR", final: true };
}
