import { offersTo, openTasks, type TaskKind } from "../../../core/engine";
import type { Decision } from "../../../db/store/rows";
import type { Reader } from "../../../runtime/actions/access";
import { worldOf } from "../../../runtime/actions/action";
import { idOf } from "../../../runtime/ids";
import { titleOf } from "../naming";
import { listPage } from "./list-page";
import type { RequestRow } from "./request-row";
import type { Listing, ListPage } from "./selection";

interface TaskItem {
  id: string;
  instanceId: string;
  node: string;
  step: string;
  openedAt: string;
  request: RequestRow;
}

export interface TodoItem extends TaskItem {
  kind: TaskKind;
  /** Whether agreeing can lead straight to a step that cannot be undone. */
  beforePivot: boolean;
  dueAt?: string;
  overdue: boolean;
  /** Whether `executeMany` takes it. */
  batch: boolean;
  /** Send it with a decision, to be refused if the form has changed since. */
  revision: number;
}

export interface DoneItem extends TaskItem {
  outcome: Decision;
  doneAt: string;
}

export function todoList(reader: Reader, listing: Listing): Promise<ListPage<TodoItem>> {
  const { unit, me } = reader;
  return listPage(reader, "todo", listing, ({ at, number, node }, { request, sight, row }) => {
    const { id, state, definition } = request;
    const task = openTasks(state).find((task) => task.id === number);
    const { tasks: offers } = offersTo(definition.graph, state, me.username, worldOf(unit, request));
    const offer = offers.find((offer) => offer.id === number);
    return {
      id: idOf(id, number),
      instanceId: id,
      node,
      step: titleOf(definition.graph, node),
      openedAt: at.toISOString(),
      kind: offer?.kind ?? "approval",
      beforePivot: offer?.beforePivot ?? false,
      dueAt: sight.timeAt(node, task?.dueAt),
      overdue: task?.overdue ?? false,
      batch: definition.graph.flow.batch ?? false,
      revision: state.revision,
      request: row,
    };
  });
}

export function doneList(reader: Reader, listing: Listing): Promise<ListPage<DoneItem>> {
  return listPage(reader, "done", listing, ({ at, number, node, outcome, openedAt }, { request, row }) => ({
    id: idOf(request.id, number),
    instanceId: request.id,
    node,
    step: titleOf(request.definition.graph, node),
    outcome,
    openedAt: openedAt.toISOString(),
    doneAt: at.toISOString(),
    request: row,
  }));
}
