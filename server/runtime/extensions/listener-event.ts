import type { Event } from "../../core/engine/event";

interface Envelope {
  /** The same on every delivery of this event. */
  id: string;
  at: string;
  flow: string;
  version: number;
}

interface AboutRequest {
  instanceId: string;
  businessKey: string | null;
}

type WithTaskId<Kind> = Kind extends { task: number } ? Kind & { taskId: string } : Kind;

/** An event as listeners get it. Listeners are trusted code, and no field is hidden from them. */
export type ListenerEvent =
  | (Envelope & AboutRequest & WithTaskId<Event>)
  | (Envelope & { type: "FlowPublished"; definitionId: string; actor: string });

export type ListenerEventOf<Type extends ListenerEvent["type"]> = ListenerEvent & { type: Type };
