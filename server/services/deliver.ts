import { isRecord } from "../definition/plain-json";
import type { Values } from "../definition/primitives";
import type { CallResult, Command } from "../engine/command";
import { registered } from "../extensions/config";
import { type Job, requestOf, type Verdict } from "../jobs/handler";
import { runCommand } from "../runtime/action";
import { idOf } from "../runtime/ids";
import type { Runtime } from "../runtime/runtime";
import { type Row, timeOf } from "../store/clauses";
import { openLine } from "./connection";
import type { Envelope, Errand, Reply } from "./errand";
import { post } from "./http";
import { runExecutor } from "./in-process";
import { idempotencyKey, replyTokenFor } from "./keys";
import { afterAttempt, beforeAttempt, lostBefore, progressAt } from "./policy";

/** Runs the job of a call or an undo: one attempt, and then an answer to the engine or a retry. */
export async function deliverCall(runtime: Runtime, job: Job): Promise<Verdict> {
  const errand = job.payload as Errand;
  const instanceId = requestOf(job);
  const [id, { call, leg }] = [`${instanceId}`, errand];
  const attempts: Row[] = Array(lostBefore(errand, job.attempt)).fill({ id, call, leg, outcome: "lost" });

  const progress = progressAt(errand, job.attempt);
  let decision = beforeAttempt(errand, progress, job.stopped);
  if (!decision) {
    const startedAt = timeOf(runtime.now());
    const began = performance.now();
    const reply = await attempt(runtime, errand, job);
    const durationMs = Math.round(performance.now() - began);
    const { outcome, status, problem, message } = reply;
    attempts.push({ id, call, leg, startedAt, durationMs, outcome, status, problem, message: message || undefined });
    decision = afterAttempt(errand, progress, reply);
  }

  const answer = "settle" in decision ? answerTo(errand, decision.settle) : undefined;
  return {
    retry:
      "settle" in decision
        ? undefined
        : { inMs: decision.retryInMs, payload: { ...errand, progress: decision.progress } },
    async save(unit): Promise<void> {
      unit.pending.attempts.push(...attempts);
      if (answer) await runCommand(unit, instanceId, answer);
    },
  };
}

async function attempt(runtime: Runtime, errand: Errand, job: Job): Promise<Reply> {
  const request = requestOf(job);
  const { installation } = job;
  const envelope = (signal: AbortSignal): Envelope => ({
    signal,
    key: idempotencyKey(installation, request, errand),
    undoes: errand.leg > 0 ? idempotencyKey(installation, request, { ...errand, leg: 0 }) : undefined,
    replyToken: errand.repliesLater ? replyTokenFor(runtime.secret, idOf(request, errand.call)) : undefined,
  });

  const { target, timeoutMs } = errand;
  if ("executor" in target) {
    const executor = registered(runtime.config.executors, target.executor);
    return inTime(timeoutMs, job.signal, (signal) => runExecutor(executor, errand, envelope(signal)));
  }
  const line = openLine(runtime.secret, job.connection);
  if ("outcome" in line) return line;
  return inTime(timeoutMs, job.signal, (signal) => post(line, target, errand, envelope(signal)));
}

/** Stops waiting at the timeout or when the job is aborted, whether or not `send` heeds its signal. */
function inTime(timeoutMs: number, job: AbortSignal, send: (signal: AbortSignal) => Promise<Reply>): Promise<Reply> {
  const abort = new AbortController();
  return new Promise((resolve, reject) => {
    const cutShort = (problem: Reply["problem"]): void => {
      resolve({ outcome: "unknown", problem });
      clearTimeout(timer);
      abort.abort();
    };
    const timer = setTimeout(cutShort, timeoutMs, "TIMEOUT");
    job.addEventListener("abort", () => cutShort("BROKEN_OFF"));
    send(abort.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

function answerTo({ call, leg }: Errand, result: CallResult): Command {
  if (leg === 0) return { type: "SettleCall", call, result };
  const undo = { type: "SettleUndo", call, index: leg - 1 } as const;
  if (result.outcome === "refused") return { ...undo, result: { refused: result.message } };
  if (result.outcome !== "applied") throw new Error(`Expected an undo to be applied or refused, not ${result.outcome}`);
  const hints = isRecord(result.output) && isRecord(result.output.hints) ? (result.output.hints as Values) : undefined;
  return { ...undo, result: { hints } };
}
