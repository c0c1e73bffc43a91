import type { Values } from "../../../core/definition/primitives";
import type { Event } from "../../../core/engine/event";
import { Sight } from "../../../core/visibility/sight";
import type { JobChange } from "../../../db/store/job-change";
import type { RequestHooks } from "../../../runtime/transaction/request-hooks";
import type { StoredRequest } from "../../../runtime/transaction/requests";
import { type AppEvent, appEventsOf } from "./app-event";

/** One event on its way to one webhook. */
export interface WebhookPayload {
  webhookId: string;
  event: AppEvent;
  /**
   * The whole form. It is kept apart from `event`, so that a retry omits it if `hiddenFields` has been switched off
   * since.
   */
  wholeForm?: Values;
}

/** The jobs that tell webhooks of an action. They are written with it, and so only if it commits. */
function webhookJobs(request: StoredRequest, events: Event[], now: number): JobChange[] {
  const { id: instanceId, businessKey, definition, state, actions: seq, directory } = request;
  const { graph } = definition;
  const flow = graph.flow.name;
  const webhooks = directory.webhooks?.filter(({ flows }) => wants(flows, flow));
  if (!webhooks?.length) return [];

  // The form as an owner with no task would see it, which is every field that no step hides.
  const form = new Sight(graph, state, { username: "", standing: "owner" }).only(state.form);
  return appEventsOf({ instanceId, flow, businessKey }, { seq, at: new Date(now), events }, form).flatMap((event) =>
    webhooks
      .filter(({ events }) => wants(events, event.type))
      .map(({ id, hiddenFields }) =>
        jobFor({ webhookId: id, event, wholeForm: hiddenFields && "form" in event.data ? state.form : undefined }),
      ),
  );
}

/** Replaces any job for the same event and webhook. The webhook counts as a connection, to limit its share of a worker. */
export function jobFor(payload: WebhookPayload): JobChange {
  const { webhookId, event } = payload;
  const key = `webhook:${webhookId}:${event.id}`;
  return {
    type: "add",
    kind: "webhook",
    key,
    instanceId: event.data.instanceId,
    connection: webhookId,
    payload,
  };
}

export function bodyOf({ event, wholeForm }: WebhookPayload, { hiddenFields }: { hiddenFields: boolean }): AppEvent {
  return hiddenFields && wholeForm ? ({ ...event, data: { ...event.data, form: wholeForm } } as AppEvent) : event;
}

function wants(chosen: string[], name: string): boolean {
  return chosen.length === 0 || chosen.includes(name);
}

export const webhookHooks: RequestHooks = {
  onAction: ({ pending, now }, { request, events }) => pending.jobs.push(...webhookJobs(request, events, now)),
};
