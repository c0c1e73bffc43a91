import type { Event } from "../engine/event";
import type { Tx } from "./database";

/** One action, or the part of one that followed an extension's answer. */
export interface Action {
  seq: number;
  at: Date;
  events: Event[];
  /** What people were called at the time. */
  names: Map<string, string>;
}

export async function historyOf(tx: Tx, id: string): Promise<Action[]> {
  const rows = await tx.history.findMany({ where: { instanceId: BigInt(id) }, orderBy: { seq: "asc" } });
  return rows.map(({ seq, at, events, names }) => ({
    seq,
    at,
    events: events as unknown as Event[],
    names: new Map(Object.entries(names as Record<string, string>)),
  }));
}
