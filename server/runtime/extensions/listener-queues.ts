import type { Logger } from "pino";
import { withDeadline } from "../deadline";
import type { Listener } from "./config";
import type { ListenerEvent } from "./listener-event";

/** Past this many waiting events, a listener that has fallen behind misses new ones. */
const maxBacklog = 10_000;

/** Gives each listener its events in order, on a queue of its own, so that it can hold up nobody else. */
export class ListenerQueues {
  private readonly queues = new Map<string, { tail: Promise<void>; waiting: number }>();

  constructor(
    private readonly log: Logger,
    private readonly timeoutMs: number,
  ) {}

  send(name: string, listener: Listener, events: ListenerEvent[]): void {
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

  /** Waits for what has been sent so far, though for no longer than one listener may take. */
  async heard(): Promise<void> {
    await this.inTime(() => Promise.all([...this.queues.values()].map(({ tail }) => tail))).catch(() => {});
  }

  /** Runs the listener on one event, and fails if it takes too long. */
  tell(listener: Listener, event: ListenerEvent): Promise<void> {
    return this.inTime(() => handlerOf(listener, event)?.(event));
  }

  private async inTime(work: () => unknown): Promise<void> {
    await withDeadline(this.timeoutMs, work, () => new Error(`No answer within ${this.timeoutMs} ms`));
  }
}

export function handlerOf({ on, onOthers }: Listener, { type }: Pick<ListenerEvent, "type">): Listener["onOthers"] {
  return (on?.[type] as Listener["onOthers"]) ?? onOthers;
}
