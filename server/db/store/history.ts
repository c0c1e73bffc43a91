import type { Event } from "../../core/engine/event";
import type { Tx } from "../client/database";
import type { History } from "../generated/client";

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
  return rows.map(actionOf);
}

/** Single actions of any requests, by `<request>-<seq>`. */
export async function actionsAt(tx: Tx, places: Pick<History, "instanceId" | "seq">[]): Promise<Map<string, Action>> {
  const rows = await tx.history.findMany({ where: { OR: places.map(({ instanceId, seq }) => ({ instanceId, seq })) } });
  return new Map(rows.map((row) => [`${row.instanceId}-${row.seq}`, actionOf(row)]));
}

function actionOf({ seq, at, events, names }: History): Action {
  return {
    seq,
    at,
    events: events as unknown as Event[],
    names: new Map(Object.entries(names as Record<string, string>)),
  };
}
