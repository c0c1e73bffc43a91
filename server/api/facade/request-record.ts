import type { Detail } from "../../features/requests/detail/detail";
import { idOf } from "../../runtime/ids";
import type { FacadeCall } from "./action";
import { JeeflowGraph } from "./jeeflow-graph";
import { jsonObjectOf } from "./picture";
import type { FacadeTask, TaskContext } from "./rows";

/** One request, as far as the caller may see it. */
export interface RequestRecord extends TaskContext {
  request: Detail;
  /** The tasks that have been opened, oldest first. `upcoming` are those still waiting for their turn. */
  tasks: FacadeTask[];
  upcoming: FacadeTask[];
}

export async function recordOf({ api }: FacadeCall, id: string): Promise<RequestRecord> {
  const request = await api.processInstance.detail({ id });
  const drawing = await api.processInstance.drawing({ id });
  const records = await api.processInstance.tasks({ id });
  const tasks = records.map((task) => ({
    ...task,
    dueAt: request.openTasks.find((open) => open.id === task.id)?.dueAt,
  }));
  const firstEntries = request.earlier
    ? (await api.processInstance.timeline({ id, before: 2 })).entries
    : request.timeline;
  const inHand = request.offers.tasks.filter((offer) => request.openTasks.some((open) => open.id === offer.id));
  return {
    request,
    diagram: drawing.diagram,
    sheet: new JeeflowGraph(jsonObjectOf(drawing, request.fields, inHand)),
    tasks: [...application(request, firstEntries), ...tasks.filter(({ openedAt }) => openedAt)],
    upcoming: tasks.filter(({ openedAt }) => !openedAt),
  };
}

export function requestOfTask(taskId: string): string {
  return taskId.replace(/-.*/s, "");
}

/** jeeflow records the start as a finished task. Assent has no such task, so one is made up with the number 0. */
function application({ id, diagram, starter, createdAt }: Detail, firstEntries: Detail["timeline"]): FacadeTask[] {
  const { comment } = firstEntries.find(({ type }) => type === "RequestStarted") ?? {};
  return diagram.nodes
    .filter(({ type, within }) => type === "start" && !within)
    .map((start) => ({
      id: idOf(id, 0),
      node: start.id,
      step: start.title ?? start.id,
      status: "decided",
      actors: [starter],
      openedAt: createdAt,
      decision: { verdict: "apply", at: createdAt, by: starter, comment },
      transfers: [],
    }));
}
