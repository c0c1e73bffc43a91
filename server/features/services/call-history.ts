import type { Json, Values } from "../../core/definition/primitives";
import type { Parts } from "../../core/definition/request-parts";
import type { Event, EventOf } from "../../core/engine/event";
import type { DataSnapshot } from "./trace-view";

export interface Moment {
  at: Date;
  events: readonly Event[];
}

/** What history says of one call, with nothing hidden yet. */
export interface CallRecord {
  call: number;
  ordinal?: number;
  node: string;
  sent: Parts<Json>;
  startedAt: Date;
  before: DataSnapshot;
  stopped?: boolean;
  voided?: boolean;
  settled?: { at: Date; event: EventOf<"CallSettled">; after: DataSnapshot };
  /** By their place in the step's list of undos. */
  undos: Map<number, UndoRecord>;
  /** The request has moved to another version since, so the graph may not be the one that made this call. */
  migrated?: boolean;
}

export interface UndoRecord {
  startedAt: Date;
  event: EventOf<"UndoStarted">;
  accepted?: boolean;
  settled?: { at: Date; refused?: string; inDoubt?: true };
}

/** Replays a request's history to find its calls, oldest first, and the data around each. */
export async function callsIn(history: AsyncIterable<Moment>): Promise<CallRecord[]> {
  const calls = new Map<number, CallRecord>();
  let data: DataSnapshot = { form: {}, steps: {} };

  function follow(record: CallRecord, event: Event, at: Date): void {
    if (event.type === "CallStarted") record.settled = undefined;
    if (event.type === "CallStopped") record.stopped = true;
    if (event.type === "CallVoided") record.voided = true;
    if (event.type === "CallSettled") {
      if (event.outcome === "applied") data = { ...data, steps: { ...data.steps, [event.node]: event.output } };
      record.settled = { at, event, after: data };
    }
    if (event.type === "UndoStarted") {
      record.undos.set(event.index, { startedAt: record.undos.get(event.index)?.startedAt ?? at, event });
      const { [event.node]: _, ...steps } = data.steps;
      data = { ...data, steps };
    }
    if (event.type === "UndoAccepted" || event.type === "UndoSettled") {
      const undo = record.undos.get(event.index);
      if (undo && event.type === "UndoAccepted") undo.accepted = true;
      if (undo && event.type === "UndoSettled") undo.settled = { at, refused: event.refused, inDoubt: event.inDoubt };
    }
  }

  for await (const { at, events } of history) {
    for (const event of events) {
      if (event.type === "RequestStarted") data = { ...data, form: event.form };
      else if (event.type === "FormEdited") data = { ...data, form: edited(data.form, event) };
      else if (event.type === "RequestMigrated") for (const record of calls.values()) record.migrated = true;
      else if ("call" in event) {
        const { call, node } = event;
        const record = calls.get(call);
        if (record) follow(record, event, at);
        else if (event.type === "CallStarted") {
          const { ordinal, input, params, query } = event;
          calls.set(call, {
            call,
            ordinal,
            node,
            sent: { input, params, query },
            startedAt: at,
            before: data,
            undos: new Map(),
          });
        }
      }
    }
  }
  return [...calls.values()];
}

function edited(form: Values, { changes }: EventOf<"FormEdited">): Values {
  const changed = Object.fromEntries(Object.entries(changes).map(([key, { to }]) => [key, to]));
  return Object.fromEntries(Object.entries({ ...form, ...changed }).filter(([, value]) => value !== null));
}
