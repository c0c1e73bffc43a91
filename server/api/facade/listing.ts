import { type Comparison, comparison } from "../../features/requests/lists/comparison";
import type { Inputs } from "../routers/root";
import type { FacadeCall } from "./action";
import { badArgument } from "./arguments";
import { statesWhere, taskCodes } from "./codes";
import { filtersOf, holds, type JeeflowFilter, orderOf, unknownColumn } from "./filters";
import { offsetOf, type Paging } from "./pages";

// The lists of requests and tasks are long, so the database filters, orders and pages them.

/** A number stands for a column that has that value in every row. */
type Columns = Record<string, Comparison["column"] | number>;

const ofFlow: Columns = {
  "pd.id": "definitionId",
  "pd.name": "flow",
  "pd.displayName": "flowTitle",
  "pd.type": "category",
  "pd.version": "version",
  "t.processDefineName": "flow",
  "t.processDefineDisplayName": "flowTitle",
};

function ofRequest(alias: string): Columns {
  return {
    [`${alias}.id`]: "id",
    [`${alias}.processDefineId`]: "definitionId",
    [`${alias}.state`]: "state",
    [`${alias}.operator`]: "starter",
    [`${alias}.businessNo`]: "businessKey",
    [`${alias}.createTime`]: "startedAt",
  };
}

const ofRequests: Columns = { ...ofFlow, ...ofRequest("t"), ...ofRequest("pi"), "t.displayName": "flowTitle" };
const ofTasks: Columns = { ...ofFlow, ...ofRequest("pi"), "t.processInstanceId": "id", "t.taskName": "step" };

/** Each list can be sorted only by its own time. `order` names the jeeflow columns that give that same order. */
const lists = {
  mine: { columns: ofRequests, order: ["t.createTime", "t.id"] },
  copied: { columns: { ...ofRequests, "t.ccTime": "at" }, order: ["t.ccTime"] },
  todo: {
    columns: { ...ofTasks, "t.taskState": taskCodes.open, "t.createTime": "at" },
    order: ["t.createTime", "t.id"],
  },
  done: {
    columns: { ...ofTasks, "t.taskState": taskCodes.decided, "t.finishTime": "at", "t.updateTime": "at" },
    order: ["t.finishTime", "t.updateTime"],
  },
} satisfies Record<string, { columns: Columns; order: string[] }>;

export function listingOf(
  call: FacadeCall,
  list: keyof typeof lists,
  window: Paging,
): Inputs["processTask"]["todoList"] {
  const { columns, order } = lists[list];
  const terms = orderOf(window.orderBy);
  const stranger = terms.find(({ column }) => !order.includes(column));
  if (stranger) throw unknownColumn("orderBy", stranger.column, order);
  return {
    where: filtersOf(call.sent).map((filter) => comparisonOf(call, filter, columns)),
    sort: terms[0]?.descending === false ? "oldest" : "newest",
    limit: window.pageSize,
    offset: offsetOf(window),
    exactTotal: true,
    withForm: true,
  };
}

function comparisonOf({ clock }: FacadeCall, filter: JeeflowFilter, columns: Columns): Comparison {
  const { argument, is } = filter;
  const column = columns[filter.column];
  if (column === undefined) throw unknownColumn(argument, filter.column, Object.keys(columns));
  if (column === "state" || typeof column === "number") {
    return {
      column: "state",
      is: "in",
      values: statesWhere((code) => holds(filter, column === "state" ? code : column)),
    };
  }
  const isTime = column === "at" || column === "startedAt";
  const values = filter.values.map((value) => (isTime ? clock.startOf(value, argument) : value));
  const read = comparison.safeParse({ column, is, values });
  if (read.success) return read.data;
  const [issue] = read.error.issues;
  throw badArgument(argument, issue?.path[0] === "is" ? "Only a text can be matched with LIKE" : `${issue?.message}`);
}
