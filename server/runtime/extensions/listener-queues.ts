import type { Logger } from "pino";
import { withDeadline } from "../deadline";
import type { Listener } from "./config";
import type { ListenerEvent } from "./listener-event";

/** With this many events waiting, or this much of their JSON, a listener that has fallen behind misses new ones. */
const maxBacklog = { events: 10_000, length: 64_000_000 };

/** Gives each listener its events in order, on a queue of its own, so that a slow one delays no other. */
export class ListenerQueues {
  private readonly queues = new Map<string, { tail: Promise<void>; waiting: number; length: number }>();

  constructor(
    private readonly log: Logger,
    private readonly timeoutMs: number,
  ) {}

  send(name: string, listener: Listener, events: ListenerEvent[]): void {
    const queue = this.queues.get(name) ?? { tail: Promise.resolve(), waiting: 0, length: 0 };
    this.queues.set(name, queue);
    if (queue.waiting >= maxBacklog.events || queue.length >= maxBacklog.length) {
      this.log.error({ listener: name, events: events.map(({ id }) => id) }, "A listener is too far behind to be told");
      return;
    }
    for (const event of events) {
      const { length } = JSON.stringify(event);
      queue.waiting++;
      queue.length += length;
      queue.tail = queue.tail
        .then(() => this.deliver(listener, event))
        .catch((err: unknown) => this.log.error({ err, listener: name, event: event.id }, "A listener failed"))
        .finally(() => {
          queue.waiting--;
          queue.length -= length;
        });
    }
  }

  /** Waits until the events sent so far have been handled, but no longer than the listener time-out. */
  async heard(): Promise<void> {
    await this.inTime(() => Promise.all([...this.queues.values()].map(({ tail }) => tail))).catch(() => {});
  }

  /** Runs the listener on one event, and fails if it takes too long. */
  deliver(listener: Listener, event: ListenerEvent): Promise<void> {
    return this.inTime(() => handlerOf(listener, event)?.(event));
  }

  private async inTime(work: () => unknown): Promise<void> {
    await withDeadline(this.timeoutMs, work, () => new Error(`No answer within ${this.timeoutMs} ms`));
  }
}

export function handlerOf({ on, onOthers }: Listener, { type }: Pick<ListenerEvent, "type">): Listener["onOthers"] {
  return (on?.[type] as Listener["onOthers"]) ?? onOthers;
}
