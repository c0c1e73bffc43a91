import type { Graph } from "../../core/definition/graph";
import type { UndoTarget } from "../../core/definition/node";
import { valuesIn } from "../../core/definition/request-parts";
import { undoTargets } from "../../core/definition/service";
import type { ServiceNode } from "../../core/engine/calls";
import type { EventOf } from "../../core/engine/event";
import type { JobChange } from "../../db/store/job-change";
import type { RequestChange, RequestHooks } from "../../runtime/transaction/request-hooks";
import type { CallJob } from "./call-job";
import { lookUpJobOf } from "./look-up";
import { outgoing, outgoingUndo } from "./outgoing";

/** Keeps one job for each call or undo that is under way. */
function callJobChanges({ request, before, events }: RequestChange): JobChange[] {
  const { id: instanceId, state, definition } = request;
  if (state.calls.length + (before?.calls.length ?? 0) === 0) return [];
  return events.flatMap((event): JobChange[] => {
    switch (event.type) {
      case "CallStarted":
      case "UndoStarted": {
        if ("incomplete" in event) return [];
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
      case "IncidentRepaired": {
        const call = before?.calls.find(({ incident }) => incident?.id === event.incident)?.id ?? event.incident;
        return event.how === "retry" ? [{ type: "hurry", key: jobKey(instanceId, call) }] : [];
      }
      default:
        return [];
    }
  });
}

/** A call and its undos share a key, since they come one after another. */
export function jobKey(instanceId: string, call: number): string {
  return `call:${instanceId}-${call}`;
}

export function serviceStep(graph: Graph, id: string): ServiceNode | undefined {
  const node = graph.nodes.get(id);
  return node?.type === "query" || node?.type === "command" ? node : undefined;
}

/** Where a step's call (leg 0) or one of its undos goes, as the flow has it. */
export function targetOf(step: ServiceNode, leg: number): UndoTarget | undefined {
  return leg > 0 ? undoTargets(step)[leg - 1] : step.call;
}

type Sending = EventOf<"CallStarted" | "UndoStarted">;

function callJobOf(graph: Graph, event: Sending): CallJob {
  const forward = event.type === "CallStarted";
  const leg = forward ? 0 : event.index + 1;
  const step = serviceStep(graph, event.node);
  const target = step && targetOf(step, leg);
  if (!step || !target) throw new Error(`Expected step ${event.node} to have a target for ${event.type}`);

  const { firstDelayMs, maxDelayMs, giveUpAfter } = step.retry;
  const { resent } = event;
  return {
    call: event.call,
    ordinal: event.ordinal,
    leg,
    node: event.node,
    ...requestOf(target, event),
    timeoutMs: step.timeoutMs,
    retry: { firstDelayMs, maxDelayMs, giveUpAfter: forward ? giveUpAfter : undefined },
    reads: step.type === "query",
    repliesLater: (forward ? step : target).replyWithin !== undefined,
    lookUp: forward && event.lookUp ? lookUpJobOf(step, event.lookUp) : undefined,
    answered: resent === true ? undefined : resent,
    undoOnlyIfSent: (forward && step.service?.undos.some((parts) => valuesIn(parts).length > 0)) || undefined,
    progress: { claim: 0, attempts: 0, mayHaveApplied: !!resent && resent !== "refused" && step.type === "command" },
  };
}

function requestOf(target: UndoTarget, event: Sending): Pick<CallJob, "target" | "body"> {
  const forward = event.type === "CallStarted";
  if ("executor" in target) {
    return { target: { executor: target.executor }, body: JSON.stringify(forward ? event.input : event.body) };
  }
  const { connection, refusedOn, retryOn } = target;
  const { method, path, body } = forward ? outgoing(target, event) : outgoingUndo(target, event, event.body);
  return { target: { connection, method, path, refusedOn, retryOn }, body };
}

export const serviceCallHooks: RequestHooks = {
  onAction: ({ pending }, change) => pending.jobs.push(...callJobChanges(change)),
};
