import type { Logger } from "pino";
import type { Event } from "../engine/event";
import type { JobHandler } from "../jobs/handler";
import { withDeadline } from "../runtime/deadline";
import { eventIdOf, idOf } from "../runtime/ids";
import type { StoredRequest } from "../runtime/requests";
import { afterCommit, type Unit } from "../runtime/unit";
import { type Listener, registered } from "./config";
import type { Notice } from "./notice";

/** Past this many waiting events, a listener that has fallen behind misses new ones. */
const maxBacklog = 10_000;

export function announceEvents(unit: Unit, request: StoredRequest, events: Event[]): void {
  const listeners = Object.values(unit.runtime.config.listeners ?? {});
  const isHeard = (event: Event): boolean => listeners.some((listener) => handlerOf(listener, event));
  if (!events.some(isHeard)) return;
  const { id: instanceId, businessKey, definition, actions } = request;
  const about = { instanceId, businessKey, flow: definition.graph.flow.name, version: definition.version };
  const at = new Date(unit.now).toISOString();
  const notices = events.flatMap((event, index) => {
    if (!isHeard(event)) return [];
    const task = "task" in event && { taskId: idOf(instanceId, event.task) };
    return { id: eventIdOf(instanceId, actions, index, unit.now), at, ...event, ...about, ...task };
  });
  announce(unit, notices as Notice[], instanceId);
}

/** Tells the listeners, if and when the unit's transaction commits. */
export function announce(unit: Unit, notices: Notice[], instanceId?: string): void {
  const { config, listeners } = unit.runtime;
  for (const [name, listener] of Object.entries(config.listeners ?? {})) {
    // Each gets a copy, so that none can change what another hears.
    const events = structuredClone(notices.filter((notice) => handlerOf(listener, notice)));
    if (events.length === 0) continue;
    // A request's actions take its lock in turn, so their jobs' ids are in order.
    const lane = instanceId && `${instanceId} ${name}`;
    if (listener.durable) unit.pending.jobs.push({ type: "add", kind: "listener", lane, payload: { name, events } });
    else afterCommit(unit, () => listeners.send(name, listener, events));
  }
}

/** Gives each listener its events in order, on a queue of its own, so that it can hold up nobody else. */
export class Listeners {
  private readonly queues = new Map<string, { tail: Promise<void>; waiting: number }>();

  constructor(
    private readonly log: Logger,
    private readonly timeoutMs: number,
  ) {}

  send(name: string, listener: Listener, events: Notice[]): void {
    const queue = this.queues.get(name) ?? { tail: Promise.resolve(), waiting: 0 };
    this.queues.set(name, queue);
    if (queue.waiting >= maxBacklog) {
      this.log.error({ listener: name, events: events.map(({ id }) => id) }, "A listener is too far behind to be told");
      return;
    }
    for (const event of events) {
      queue.waiting++;
      queue.tail = queue.tail
        .then(() => this.tell(listener, event))
        .catch((err: unknown) => this.log.error({ err, listener: name, event: event.id }, "A listener failed"))
        .finally(() => queue.waiting--);
    }
  }

  /** Runs the job of a durable listener. A failure makes the worker send the action's events again. */
  readonly deliver: JobHandler = async ({ config }, job) => {
    const { name, events } = job.payload as { name: string; events: Notice[] };
    const listener = registered(config.listeners, name);
    if (!listener) throw new Error(`Expected a listener named "${name}" in the configuration`);
    for (const event of events) await this.tell(listener, event);
    return undefined;
  };

  /** Waits for what has been sent so far, though for no longer than one listener may take. */
  async heard(): Promise<void> {
    await this.inTime(() => Promise.all([...this.queues.values()].map(({ tail }) => tail))).catch(() => {});
  }

  private tell(listener: Listener, event: Notice): Promise<void> {
    return this.inTime(() => handlerOf(listener, event)?.(event));
  }

  private async inTime(work: () => unknown): Promise<void> {
    await withDeadline(this.timeoutMs, work, () => new Error(`No answer within ${this.timeoutMs} ms`));
  }
}

function handlerOf({ on, onOthers }: Listener, { type }: Pick<Notice, "type">): Listener["onOthers"] {
  return (on?.[type] as Listener["onOthers"]) ?? onOthers;
}
