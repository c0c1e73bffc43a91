import { incidents, openTasks } from "../core/engine";
import type { IncidentReason, State, Status } from "../core/engine/state";
import { idOf } from "./ids";

/** What every action answers with. It holds no form values, so any reader may see it and a record may keep it. */
export interface RequestView {
  id: string;
  state: Status;
  openTasks: { id: string; node: string; actors: string[] }[];
  incidents: {
    id: string;
    node: string;
    reason: IncidentReason;
    detail?: string;
    repairs: ("retry" | "reassign" | "giveUp" | "byHand" | "reconcile")[];
    /** After a restore: the steps to compare with their services. */
    steps?: string[];
  }[];
}

export function requestView({ id, state }: { id: string; state: State }): RequestView {
  return {
    id,
    state: state.status,
    openTasks: openTasks(state).map(({ id: task, node, actors }) => ({ id: idOf(id, task), node, actors })),
    incidents: incidents(state).map((incident) => ({ ...incident, id: idOf(id, incident.id) })),
  };
}
