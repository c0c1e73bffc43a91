import type { Event } from "../../core/engine/event";
import type { ListenerEvent } from "../extensions/listener-event";
import { handlerOf } from "../extensions/listener-queues";
import { eventIdOf, idOf } from "../ids";
import type { StoredRequest } from "../transaction/requests";
import { afterCommit, type UnitOfWork } from "../transaction/unit-of-work";

export function announceEvents(unit: UnitOfWork, request: StoredRequest, events: Event[]): void {
  const listeners = Object.values(unit.runtime.config.listeners ?? {});
  const hasListener = (event: Event): boolean => listeners.some((listener) => handlerOf(listener, event));
  if (!events.some(hasListener)) return;
  const { id: instanceId, businessKey, definition, actions } = request;
  const about = { instanceId, businessKey, flow: definition.graph.flow.name, version: definition.version };
  const at = new Date(unit.now).toISOString();
  const listenerEvents = events.flatMap((event, index) => {
    if (!hasListener(event)) return [];
    const task = "task" in event && { taskId: idOf(instanceId, event.task) };
    return { id: eventIdOf(instanceId, actions, index, unit.now), at, ...event, ...about, ...task };
  });
  announce(unit, listenerEvents as ListenerEvent[], instanceId);
}

/** Sends events to the listeners, if and when the unit's transaction commits. */
export function announce(unit: UnitOfWork, listenerEvents: ListenerEvent[], instanceId?: string): void {
  const { config, listeners } = unit.runtime;
  for (const [name, listener] of Object.entries(config.listeners ?? {})) {
    // Each listener gets a copy, so that none can change the events that another receives.
    const events = structuredClone(listenerEvents.filter((event) => handlerOf(listener, event)));
    if (events.length === 0) continue;
    // One lane for each request and listener keeps events in order, since a request's actions run one at a time.
    const lane = instanceId && `${instanceId} ${name}`;
    if (listener.durable)
      unit.pending.jobs.push({
        type: "add",
        kind: "listener",
        extension: `listener ${name}`,
        lane,
        payload: { name, events },
      });
    else afterCommit(unit, () => listeners.send(name, listener, events));
  }
}
