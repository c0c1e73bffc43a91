import { dequal } from "dequal";
import { DateTime } from "luxon";
import { escapeIdentifier } from "pg";
import { z } from "zod";
import { decimalOf } from "../../../core/definition/decimal";
import type { Graph } from "../../../core/definition/graph";
import type { Json, Values } from "../../../core/definition/primitives";
import { keyIn, shapeOfLookup } from "../../../core/definition/table-shape";
import type { State } from "../../../core/engine/state";
import type { Directory } from "../../../core/engine/world";
import type { Tx } from "../../../db/client/database";
import type { RequestHooks } from "../../../runtime/transaction/request-hooks";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { fitTables, type TableMapping } from "./fit";
import type { lineColumns, requestColumns } from "./layout";
import { refusal } from "./refusals";

interface Change {
  id: string;
  graph: Graph;
  state: State;
  /** Absent when the request has just started. */
  before?: State;
  directory: Directory;
}

/** A value that does not fit its column (class 22), or that breaks a constraint (class 23). */
const brokenRule = z.object({
  meta: z.object({
    driverAdapterError: z.object({
      cause: z.object({ originalCode: z.string().regex(/^2[23]/), originalMessage: z.string() }),
    }),
  }),
});

/** Copies the form to the flow's business table, within the action that holds the request's lock. */
async function writeBusinessTable(unit: UnitOfWork, { id, graph, state, before, directory }: Change): Promise<void> {
  const binding = graph.flow.businessTable;
  if (!binding) return;
  const statusChanged = state.status !== before?.status;
  const formChanged = !dequal(state.form, before?.form);
  const archives = binding.mode === "ARCHIVE";
  if (archives ? !(statusChanged && state.status === "completed") : !(statusChanged || formChanged)) return;

  const { tx } = unit;
  const { main, children, faults } = await fitTables(tx, unit.runtime.config.businessSchema, binding.table, graph);
  if (!main || faults.length > 0) {
    const why = faults.map(({ en }) => en).join(" ");
    throw refusal("BUSINESS_TABLE_UNFIT", `This flow's business table no longer fits its form. ${why}`);
  }

  const zone = directory.calendar.timeZone;
  const now = new Date(unit.now).toISOString();
  const own: Record<keyof typeof requestColumns, Json> = {
    process_instance_id: id,
    process_status: state.status,
    apply_user_id: state.starter,
    apply_dept_id: directory.person(state.starter)?.departments[0] ?? null,
    create_time: now,
    update_time: now,
  };
  const row = rowFor(main, own, state.form, zone);

  try {
    const isNew = (await update(tx, main, row)) === 0;
    if (isNew) await insert(tx, main, [row]);
    for (const [key, child] of children) {
      if (!isNew && dequal(state.form[key], before?.form[key])) continue;
      const rows = ((state.form[key] ?? []) as Values[]).map((line, index) => {
        const place: Record<keyof typeof lineColumns, Json> = { process_instance_id: id, line_number: index + 1 };
        return rowFor(child, place, line, zone);
      });
      await removeLines(tx, child, rowFor(child, own, {}, zone));
      await insert(tx, child, rows);
    }
  } catch (error) {
    const cause = brokenRule.safeParse(error).data?.meta.driverAdapterError.cause;
    if (!cause) throw error;
    // PostgreSQL's message for a broken constraint names only the constraint. Its other messages may quote a hidden
    // value.
    const isConstraint = cause.originalCode.startsWith("23");
    const why = isConstraint ? cause.originalMessage : "a value does not fit its column";
    throw refusal("BUSINESS_TABLE_REFUSED", `The table "${binding.table}" refused this form: ${why}.`, {
      cause: isConstraint ? "constraint" : "value",
      name: binding.table,
    });
  }
}

function rowFor({ table, columns }: TableMapping, own: Values, form: Values, zone: string): Values {
  return Object.fromEntries(
    columns.map(({ column, name, field, shape, scale }) => {
      const value = (field ? form[field.key] : own[name]) ?? null;
      if (field?.type === "lookup" && value) return [column, keyIn(shapeOfLookup(field), value)];
      if (shape === "money" && scale !== null && (decimalOf(value)?.decimalPlaces() ?? 0) > scale) {
        const why = `Column "${column}" of ${table} would round money: it keeps ${scale} decimal places.`;
        throw refusal("BUSINESS_TABLE_UNFIT", `This flow's business table no longer fits its form. ${why}`, {
          cause: "rounding",
          name: column,
        });
      }
      // With the calendar's offset, a time reads right in a column with a time zone and in one without.
      return [column, shape === "time" && value ? DateTime.fromISO(String(value), { zone }).toISO() : value];
    }),
  );
}

// Values travel as one JSON parameter, and PostgreSQL casts each to its column's type. Money stays a decimal string.

function insert(tx: Tx, { table, columns }: TableMapping, rows: Values[]): Promise<number> {
  const names = columns.map(({ column }) => escapeIdentifier(column)).join(", ");
  return tx.$executeRawUnsafe(
    `INSERT INTO ${table} (${names}) SELECT ${names} FROM json_populate_recordset(NULL::${table}, $1::json)`,
    JSON.stringify(rows),
  );
}

/** The table need not have a unique key: the request's lock keeps a second row from appearing. */
function update(tx: Tx, target: TableMapping, row: Values): Promise<number> {
  const assignments = target.columns
    .filter(({ name }) => name !== "create_time" && name !== "apply_dept_id")
    .map(({ column }) => `${escapeIdentifier(column)} = sent.${escapeIdentifier(column)}`);
  return tx.$executeRawUnsafe(
    `UPDATE ${target.table} AS kept SET ${assignments.join(", ")} FROM ${ofSameRequest(target)}`,
    JSON.stringify(row),
  );
}

function removeLines(tx: Tx, target: TableMapping, row: Values): Promise<number> {
  return tx.$executeRawUnsafe(
    `DELETE FROM ${target.table} AS kept USING ${ofSameRequest(target)}`,
    JSON.stringify(row),
  );
}

function ofSameRequest({ table, columns }: TableMapping): string {
  const sameId = columns
    .filter(({ shape }) => shape === "id")
    .map(({ column }) => `kept.${escapeIdentifier(column)} = sent.${escapeIdentifier(column)}`);
  return `json_populate_record(NULL::${table}, $1::json) AS sent WHERE ${sameId.join(" AND ")}`;
}

export const businessTableHooks: RequestHooks = {
  afterWrite({
    request: {
      id,
      definition: { graph },
      state,
      directory,
    },
    before,
  }) {
    if (!graph.flow.businessTable) return undefined;
    return (unit) => writeBusinessTable(unit, { id, graph, state, before, directory });
  },
};
