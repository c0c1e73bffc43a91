import { openTasks } from "../../../core/engine";
import { defineClauses, timeOf } from "../../../db/store/clauses";
import { addRows } from "../../../db/store/write";
import type { RequestHooks } from "../../../runtime/transaction/request-hooks";

const clauses = defineClauses({
  movedDeadlines: {
    columns: { id: "bigint", task: "int", username: "text", due: "timestamptz" },
    sql: (rows) => `
      UPDATE inbox_item i SET due_at = r.due FROM ${rows}
      WHERE (i.instance_id, i.task, i.username) = (r.id, r.task, r.username)`,
  },
});

/** The inbox has its own copy of each task's deadline, by which lists and the dashboard tell what is overdue. */
export const movedDeadlineHooks: RequestHooks = {
  onAction(unit, { request: { id, state }, events }) {
    for (const event of events) {
      if (event.type !== "DeadlineMoved") continue;
      const rows = openTasks(state)
        .filter(({ node }) => node === event.node)
        .flatMap(({ id: task, actors, dueAt }) =>
          actors.map((username) => ({ id, task, username, due: timeOf(dueAt) })),
        );
      addRows(unit.pending, clauses.movedDeadlines, rows);
    }
  },
};
