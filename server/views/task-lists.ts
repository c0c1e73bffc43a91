import { offersTo, openTasks, type TaskKind } from "../engine";
import type { Person } from "../engine/world";
import { worldOf } from "../runtime/action";
import { idOf } from "../runtime/ids";
import type { Unit } from "../runtime/unit";
import type { Decision } from "../store/rows";
import { titleOf } from "./naming";
import { cursorAt, cut, type Page, type Place, type Window } from "./paging";
import { listed, type RequestRow } from "./request-row";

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

export async function todoList(unit: Unit, me: Person, { limit, cursor }: Window): Promise<Page<TodoItem>> {
  const found = await unit.tx.$queryRaw<(Place & { node: string })[]>`
    SELECT opened_at AS at, instance_id AS "instanceId", task AS number, node FROM inbox_item
    WHERE username = ${me.username}
      AND (opened_at, instance_id, task) < (${cursor.at}, ${cursor.instanceId}, ${cursor.number})
    ORDER BY opened_at DESC, instance_id DESC, task DESC LIMIT ${limit + 1}`;
  const { rows, nextCursor } = cut(found, limit, cursorAt);

  const items = await listed(unit, me, rows, ({ at, number, node }, { request, sight, row }) => {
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
  return { items, total: await unit.tx.inboxItem.count({ where: { username: me.username } }), nextCursor };
}

export async function doneList(unit: Unit, me: Person, { limit, cursor }: Window): Promise<Page<DoneItem>> {
  const found = await unit.tx.$queryRaw<(Place & { node: string; outcome: Decision; openedAt: Date })[]>`
    SELECT done_at AS at, instance_id AS "instanceId", task AS number, node, outcome, opened_at AS "openedAt"
    FROM done_task
    WHERE username = ${me.username}
      AND (done_at, instance_id, task) < (${cursor.at}, ${cursor.instanceId}, ${cursor.number})
    ORDER BY done_at DESC, instance_id DESC, task DESC LIMIT ${limit + 1}`;
  const { rows, nextCursor } = cut(found, limit, cursorAt);

  const items = await listed(unit, me, rows, ({ at, number, node, outcome, openedAt }, { request, row }) => ({
    id: idOf(request.id, number),
    instanceId: request.id,
    node,
    step: titleOf(request.definition.graph, node),
    outcome,
    openedAt: openedAt.toISOString(),
    doneAt: at.toISOString(),
    request: row,
  }));
  return { items, total: await unit.tx.doneTask.count({ where: { username: me.username } }), nextCursor };
}
