import { incidents, openTasks } from "../engine";
import type { IncidentReason, Status } from "../engine/state";
import { idOf } from "./ids";
import type { StoredRequest } from "./requests";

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
    repairs: ("retry" | "reassign" | "giveUp" | "byHand")[];
  }[];
}

export function requestView({ id, state }: Pick<StoredRequest, "id" | "state">): RequestView {
  return {
    id,
    state: state.status,
    openTasks: openTasks(state).map(({ id: task, node, actors }) => ({ id: idOf(id, task), node, actors })),
    incidents: incidents(state).map((incident) => ({ ...incident, id: idOf(id, incident.id) })),
  };
}
