import type { Graph, GraphNode } from "../../core/definition/graph";
import { undoTargets } from "../../core/definition/service";
import type { EventOf } from "../../core/engine/event";
import type { JobChange } from "../../db/store/job-change";
import type { RequestChange, RequestHooks } from "../../runtime/transaction/request-hooks";
import type { CallJob } from "./call-job";

/** Keeps one job for each call or undo that is under way. */
function callJobChanges({ request, before, events }: RequestChange): JobChange[] {
  const { id: instanceId, state, definition } = request;
  if (state.calls.length + (before?.calls.length ?? 0) === 0) return [];
  return events.flatMap((event): JobChange[] => {
    switch (event.type) {
      case "CallStarted":
      case "UndoStarted": {
        const callJob = callJobOf(definition.graph, event);
        const connection = "connection" in callJob.target ? callJob.target.connection : undefined;
        const extension = "executor" in callJob.target ? `executor ${callJob.target.executor}` : undefined;
        const key = jobKey(instanceId, event.call);
        return [{ type: "add", kind: "call", key, instanceId, connection, extension, payload: callJob }];
      }
      case "CallStopped":
        return [{ type: "stop", key: jobKey(instanceId, event.call) }];
      case "CallSettled":
      case "UndoAccepted":
      case "UndoSettled":
        return [{ type: "drop", key: jobKey(instanceId, event.call) }];
      case "IncidentRaised":
        // After a restore, nothing is sent until an owner has compared the request with its services. The engine then
        // starts these calls again.
        if (event.reason !== "DATABASE_RESTORED") return [];
        return state.calls.map(({ id }) => ({ type: "drop", key: jobKey(instanceId, id) }));
      case "IncidentRepaired":
        return event.how === "retry" ? [{ type: "hurry", key: jobKey(instanceId, event.incident) }] : [];
      default:
        return [];
    }
  });
}

/** A call and its undos share a key, since they come one after another. */
export function jobKey(instanceId: string, call: number): string {
  return `call:${instanceId}-${call}`;
}

export function serviceStep(graph: Graph, id: string): GraphNode<"query" | "command"> | undefined {
  const node = graph.nodes.get(id);
  return node?.type === "query" || node?.type === "command" ? node : undefined;
}

/** Where a step's call (leg 0) or one of its undos goes. */
export function targetOf(step: GraphNode<"query" | "command">, leg: number): CallJob["target"] | undefined {
  if (leg > 0) return undoTargets(step)[leg - 1];
  const { input: _, ...target } = step.call;
  return target;
}

function callJobOf(graph: Graph, event: EventOf<"CallStarted" | "UndoStarted">): CallJob {
  const forward = event.type === "CallStarted";
  const leg = forward ? 0 : event.index + 1;
  const step = serviceStep(graph, event.node);
  const target = step && targetOf(step, leg);
  if (!step || !target) throw new Error(`Expected step ${event.node} to have a target for ${event.type}`);

  const { firstDelayMs, maxDelayMs, giveUpAfter } = step.retry;
  return {
    call: event.call,
    ordinal: event.ordinal,
    leg,
    node: event.node,
    target,
    body: JSON.stringify(forward ? event.input : event.body),
    timeoutMs: step.timeoutMs,
    retry: { firstDelayMs, maxDelayMs, giveUpAfter: forward ? giveUpAfter : undefined },
    reads: step.type === "query",
    repliesLater: (forward ? step : target).replyWithin !== undefined,
    progress: { claim: 0, attempts: 0, mayHaveApplied: event.resent === true && step.type === "command" },
  };
}

export const serviceCallHooks: RequestHooks = {
  onAction: ({ pending }, change) => pending.jobs.push(...callJobChanges(change)),
};
