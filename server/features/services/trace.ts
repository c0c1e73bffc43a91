import { shownPath } from "../../core/definition/address";
import type { Expression } from "../../core/definition/expression";
import type { Graph, GraphNode } from "../../core/definition/graph";
import type { Json, Values } from "../../core/definition/primitives";
import { mapParts, type Parts, valuesIn } from "../../core/definition/request-parts";
import { hiddenSteps, isHidden } from "../../core/visibility/hidden-steps";
import type { Visibility } from "../../core/visibility/visibility";
import type { CallAttempt, Job } from "../../db/generated/client";
import { historyOf } from "../../db/store/history";
import { idOf } from "../../runtime/ids";
import type { UnitOfWork } from "../../runtime/transaction/unit-of-work";
import { type CallRecord, callsIn, type UndoRecord } from "./call-history";
import type { CallJob } from "./call-job";
import { serviceStep, targetOf } from "./job-changes";
import { idempotencyKey } from "./keys";
import { lostBefore } from "./policy";
import type { AttemptProblem, AttemptTrace, CallTrace, DataSnapshot, DeliveryTrace, UndoTrace } from "./trace-view";

/** Each call carries the request's data twice, so only the newest are shown: this many, or this much JSON. */
const most = { calls: 200, length: 16_000_000 };

/** A request's service calls, as a reader is allowed to know them. */
export async function traceOf(
  { tx }: UnitOfWork,
  request: string,
  graph: Graph,
  visibility: Visibility,
): Promise<CallTrace[]> {
  const where = { instanceId: BigInt(request) };
  const calls = await callsIn(historyOf(tx, request));
  if (calls.length === 0) return [];

  const { id: installation } = await tx.installation.findFirstOrThrow();
  const attempts = await tx.callAttempt.findMany({ where, orderBy: { id: "asc" } });
  const reports = await tx.callReport.findMany({ where, orderBy: { at: "asc" } });
  const jobs = await tx.job.findMany({ where: { ...where, kind: "call" } });

  const hidden = hiddenSteps(graph, visibility);
  const seesAll = (form: Values): boolean =>
    visibility.closedTables.length === 0 && Object.keys(form).every(visibility.field);
  const opaque = calls.filter(({ migrated, before }) => migrated && !seesAll(before.form));
  if (opaque.length > 0) for (const { node } of calls) hidden.add(node);
  // An undo is sent the cause and the hints, which may quote any other call. So one hidden call hides every undo's
  // message.
  const undosHidden = calls.some(
    ({ node }) => hidden.has(node) || valuesOfUndos(serviceStep(graph, node)).some((each) => hides(node, each)),
  );

  /** Whether an expression of a step reads something hidden. */
  function hides(node: string, expression: Expression | undefined): boolean {
    const step = graph.nodes.get(node);
    return !!step && !!expression && isHidden(expression, step, visibility, hidden);
  }

  /** What a call (leg 0) or an undo sent, with `undefined` for each value that is hidden from the reader. */
  function visible(record: CallRecord, leg: number, sent: Parts<Json>): Parts<Json | undefined> {
    const service = serviceStep(graph, record.node)?.service;
    const expressions = leg === 0 ? service?.call : service?.undos[leg - 1];
    return mapParts(sent, (value, name, part) =>
      opaque.includes(record) || hides(record.node, expressions?.[part]?.[name]) ? undefined : value,
    );
  }

  function snapshot({ form, steps }: DataSnapshot): DataSnapshot {
    return { form: visibility.only(form), steps: only(steps, (node) => !hidden.has(node)) };
  }

  function delivery(
    { call, node, ordinal }: CallRecord,
    leg: number,
    sent: Parts<Json | undefined>,
    quiet: boolean,
  ): Omit<DeliveryTrace, "startedAt"> {
    const step = serviceStep(graph, node);
    const target = step && targetOf(step, leg);
    const job = jobs.find((job) => callJobOf(job).call === call && callJobOf(job).leg === leg);
    const saved = attempts.filter((attempt) => attempt.call === call && attempt.leg === leg);
    return {
      target:
        target &&
        ("executor" in target
          ? { executor: target.executor }
          : { connection: target.connection, method: target.method, path: shownPath(target.path, sent) }),
      key: idempotencyKey(installation, request, { node, call, ordinal, leg }),
      attempts: [...saved.map((attempt) => attemptTrace(attempt, quiet)), ...(job?.leased ? unsaved(job) : [])],
      nextAttemptAt: job && !job.leased && !job.stopped ? job.runAt.toISOString() : undefined,
      reports: reports
        .filter((report) => report.call === call && report.leg === leg)
        .map(({ at, outcome, heeded }) => ({ at: at.toISOString(), outcome, heeded })),
    };
  }

  function undosOf(record: CallRecord): UndoTrace[] {
    return [...record.undos].map(([index, undo]) => {
      const { startedAt, event, settled } = undo;
      const sent = visible(record, index + 1, event);
      return {
        ...delivery(record, index + 1, sent, undosHidden),
        state: undoState(undo),
        input: sent.input && shownValues(sent.input),
        cause: event.body.cause.reason,
        startedAt: startedAt.toISOString(),
        endedAt: settled?.at.toISOString(),
        message: undosHidden ? undefined : settled?.refused,
      };
    });
  }

  return newestOf(calls).map((record) => {
    const { call, node, settled } = record;
    const step = serviceStep(graph, node);
    const quiet = hidden.has(node);
    const sent = visible(record, 0, record.sent);
    const hiddenInputs = valuesIn(mapParts(sent, (value, name) => (value === undefined ? [name] : []))).flat();
    const said = quiet ? undefined : settled?.event;
    const ended = ["accepted", "inDoubt"].includes(settled?.event.outcome ?? "") ? undefined : settled;
    return {
      ...delivery(record, 0, sent, quiet),
      id: idOf(request, call),
      node,
      title: step?.title,
      kind: step?.type === "command" && step.pivot ? "pivot" : (step?.type ?? "command"),
      state: record.voided ? "void" : (settled?.event.outcome ?? (record.stopped ? "stopping" : "calling")),
      startedAt: record.startedAt.toISOString(),
      endedAt: ended?.at.toISOString(),
      input: shownValues(sent.input ?? {}),
      hiddenInputs,
      output: said && "output" in said ? said.output : undefined,
      message: said && "message" in said ? said.message : undefined,
      before: snapshot(record.before),
      after: ended && snapshot(ended.after),
      undos: undosOf(record),
    };
  });
}

function valuesOfUndos(step: GraphNode | undefined): Expression[] {
  return step?.service?.undos.flatMap((parts) => valuesIn(parts)) ?? [];
}

function shownValues(values: Record<string, Json | undefined>): Values {
  return Object.fromEntries(Object.entries(values).filter((entry): entry is [string, Json] => entry[1] !== undefined));
}

function undoState({ event, accepted, settled }: UndoRecord): UndoTrace["state"] {
  if (settled) return settled.inDoubt ? "inDoubt" : settled.refused === undefined ? "undone" : "refused";
  return event.incomplete ? "incomplete" : accepted ? "accepted" : "undoing";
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
