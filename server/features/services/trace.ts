import type { Graph } from "../../core/definition/graph";
import type { Values } from "../../core/definition/primitives";
import { hiddenInputsOf, hiddenSteps } from "../../core/visibility/hidden-steps";
import type { CallAttempt, Job } from "../../db/generated/client";
import { historyOf } from "../../db/store/history";
import { idOf } from "../../runtime/ids";
import type { UnitOfWork } from "../../runtime/transaction/unit-of-work";
import { type CallRecord, callsIn } from "./call-history";
import type { CallJob } from "./call-job";
import { serviceStep, targetOf } from "./job-changes";
import { idempotencyKey } from "./keys";
import { lostBefore } from "./policy";
import type { AttemptProblem, AttemptTrace, CallTrace, DataSnapshot, DeliveryTrace, UndoTrace } from "./trace-view";

/** Each call carries the request's data twice, so only the newest are shown: this many, or this much JSON. */
const most = { calls: 200, length: 16_000_000 };

/** A request's service calls, as a reader who may see the `readable` fields is allowed to know them. */
export async function traceOf(
  { tx }: UnitOfWork,
  request: string,
  graph: Graph,
  readable: (key: string) => boolean,
): Promise<CallTrace[]> {
  const where = { instanceId: BigInt(request) };
  const calls = await callsIn(historyOf(tx, request));
  if (calls.length === 0) return [];

  const { id: installation } = await tx.installation.findFirstOrThrow();
  const attempts = await tx.callAttempt.findMany({ where, orderBy: { id: "asc" } });
  const reports = await tx.callReport.findMany({ where, orderBy: { at: "asc" } });
  const jobs = await tx.job.findMany({ where: { ...where, kind: "call" } });

  const hidden = hiddenSteps(graph, readable);
  const opaque = calls.filter(({ migrated, before }) => migrated && !Object.keys(before.form).every(readable));
  if (opaque.length > 0) for (const { node } of calls) hidden.add(node);
  // An undo is sent the cause and the hints, which may quote any other call. So one hidden call hides every undo's
  // message.
  const undosHidden = calls.some(({ node }) => hidden.has(node));

  function snapshot({ form, steps }: DataSnapshot): DataSnapshot {
    return { form: only(form, readable), steps: only(steps, (node) => !hidden.has(node)) };
  }

  function delivery(
    { call, node, ordinal }: CallRecord,
    leg: number,
    quiet: boolean,
  ): Omit<DeliveryTrace, "startedAt"> {
    const step = serviceStep(graph, node);
    const target = step && targetOf(step, leg);
    const job = jobs.find((job) => callJobOf(job).call === call && callJobOf(job).leg === leg);
    const saved = attempts.filter((attempt) => attempt.call === call && attempt.leg === leg);
    return {
      target:
        target &&
        ("executor" in target ? { executor: target.executor } : { connection: target.connection, path: target.path }),
      key: idempotencyKey(installation, request, { node, call, ordinal, leg }),
      attempts: [...saved.map((attempt) => attemptTrace(attempt, quiet)), ...(job?.leased ? unsaved(job) : [])],
      nextAttemptAt: job && !job.leased && !job.stopped ? job.runAt.toISOString() : undefined,
      reports: reports
        .filter((report) => report.call === call && report.leg === leg)
        .map(({ at, outcome, heeded }) => ({ at: at.toISOString(), outcome, heeded })),
    };
  }

  function undosOf(record: CallRecord): UndoTrace[] {
    return [...record.undos].map(([index, { startedAt, event, accepted, settled }]) => ({
      ...delivery(record, index + 1, undosHidden),
      state: settled ? (settled.refused === undefined ? "undone" : "refused") : accepted ? "accepted" : "undoing",
      cause: event.body.cause.reason,
      startedAt: startedAt.toISOString(),
      endedAt: settled?.at.toISOString(),
      message: undosHidden ? undefined : settled?.refused,
    }));
  }

  return newestOf(calls).map((record) => {
    const { call, node, settled } = record;
    const step = serviceStep(graph, node);
    const quiet = hidden.has(node);
    const hiddenInputs = opaque.includes(record) ? Object.keys(record.input) : hiddenInputsOf(step, readable, hidden);
    const said = quiet ? undefined : settled?.event;
    const ended = settled?.event.outcome === "accepted" ? undefined : settled;
    return {
      ...delivery(record, 0, quiet),
      id: idOf(request, call),
      node,
      title: step?.title,
      kind: step?.type === "command" && step.pivot ? "pivot" : (step?.type ?? "command"),
      state: record.voided ? "void" : (settled?.event.outcome ?? (record.stopped ? "stopping" : "calling")),
      startedAt: record.startedAt.toISOString(),
      endedAt: ended?.at.toISOString(),
      input: only(record.input, (name) => !hiddenInputs.includes(name)),
      hiddenInputs,
      output: said && "output" in said ? said.output : undefined,
      message: said && "message" in said ? said.message : undefined,
      before: snapshot(record.before),
      after: ended && snapshot(ended.after),
      undos: undosOf(record),
    };
  });
}

function newestOf(calls: CallRecord[]): CallRecord[] {
  const newest: CallRecord[] = [];
  let length = 0;
  for (const record of calls.slice(-most.calls).reverse()) {
    if (length >= most.length) break;
    newest.unshift(record);
    length += JSON.stringify(record).length;
  }
  return newest;
}

function attemptTrace(attempt: CallAttempt, quiet: boolean): AttemptTrace {
  return {
    outcome: attempt.outcome as AttemptTrace["outcome"],
    startedAt: attempt.startedAt?.toISOString(),
    durationMs: attempt.durationMs ?? undefined,
    status: attempt.status ?? undefined,
    problem: (attempt.problem as AttemptProblem | null) ?? undefined,
    message: quiet ? undefined : (attempt.message ?? undefined),
  };
}

/** The attempts of a claimed job that have no row yet. */
function unsaved(job: Job): AttemptTrace[] {
  return [...Array(lostBefore(callJobOf(job), job.attempts)).fill({ outcome: "lost" }), { outcome: "running" }];
}

function callJobOf(job: Job): CallJob {
  return job.payload as unknown as CallJob;
}

function only(values: Values, keep: (key: string) => boolean): Values {
  return Object.fromEntries(Object.entries(values).filter(([key]) => keep(key)));
}
