import { registered } from "../extensions/config";
import type { ListenerEvent } from "../extensions/listener-event";
import type { Runtime } from "../transaction/runtime";
import type { Job } from "./handler";

/** Gives one action's events to a durable listener. If the listener fails, the worker sends them all again. */
export async function deliverToListener({ config, listeners }: Runtime, job: Job): Promise<undefined> {
  const { name, events } = job.payload as { name: string; events: ListenerEvent[] };
  const listener = registered(config.listeners, name);
  if (!listener) throw new Error(`Expected a listener named "${name}" in the configuration`);
  for (const event of events) await listeners.deliver(listener, event);
}
