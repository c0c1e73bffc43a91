import { incidents, openTasks } from "../core/engine";
import type { IncidentReason, Status } from "../core/engine/state";
import { numberOf } from "../core/request-number";
import type { SavedRequest } from "../db/store/rows";
import { idOf } from "./ids";

/**
 * The reply to every action. It has no form values, so any reader may see it, and it is safe in an idempotency record.
 */
export interface RequestView {
  id: string;
  /** What people call it, such as PUR-42. */
  number: string;
  state: Status;
  openTasks: { id: string; node: string; actors: string[] }[];
  incidents: {
    id: string;
    node: string;
    reason: IncidentReason;
    detail?: string;
    repairs: ("retry" | "resend" | "reassign" | "giveUp" | "byHand" | "reconcile")[];
    /** After a restore: the steps to compare with their services. */
    steps?: string[];
  }[];
}

export function requestView({ id, number, definition, state }: SavedRequest): RequestView {
  return {
    id,
    number: numberOf(definition.graph.flow, { number, state }),
    state: state.status,
    openTasks: openTasks(state).map(({ id: task, node, actors }) => ({ id: idOf(id, task), node, actors })),
    incidents: incidents(state).map((incident) => ({ ...incident, id: idOf(id, incident.id) })),
  };
}
