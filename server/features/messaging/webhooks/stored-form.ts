import { dequal } from "dequal";
import type { Json, Values } from "../../../core/definition/primitives";
import { closedTablesOf } from "../../../core/engine/table-rights";
import { Visibility } from "../../../core/visibility/visibility";
import type { Tx } from "../../../db/client/database";
import { defineClauses } from "../../../db/store/clauses";
import { addRows, type Pending } from "../../../db/store/write";
import type { StoredRequest } from "../../../runtime/transaction/requests";

// Fifty webhooks may be told of one action with a form of megabytes, so their jobs share one stored copy of it.

export interface StoredForm {
  /** The number of the action after which the form had these values. */
  seq: number;
  /** The length of the form's JSON. */
  length: number;
}

/** A hidden field's key, or a field with the part of its value that is not hidden. */
type Hidden = string | [key: string, open: Json];

const clauses = defineClauses({
  webhookForms: {
    columns: { id: "bigint", seq: "int", form: "text", hidden: "text" },
    sql: (rows) =>
      `INSERT INTO webhook_form (instance_id, seq, form, hidden) SELECT id, seq, form::json, hidden::json FROM ${rows}`,
  },
});

export function storeForm(pending: Pending, request: StoredRequest, withHidden: boolean): StoredForm {
  const { id, definition, state, directory, actions: seq } = request;
  // To find the fields that no step hides, read the form as an owner who has no task in the request, and who is
  // among no table's readers.
  const closedTables = closedTablesOf(definition.graph, undefined, directory);
  const open = new Visibility(definition.graph, state, { username: "", standing: "owner", closedTables }).only(
    state.form,
  );
  const values = withHidden ? state.form : open;
  const hidden = Object.keys(values).flatMap((key): Hidden[] => {
    if (!Object.hasOwn(open, key)) return [key];
    return dequal(open[key], values[key]) ? [] : [[key, open[key] ?? null]];
  });
  const form = JSON.stringify(values);
  addRows(pending, clauses.webhookForms, [{ id, seq, form, hidden: JSON.stringify(hidden) }]);
  return { seq, length: form.length };
}

export async function loadForm(tx: Tx, request: string, { seq }: StoredForm, withHidden: boolean): Promise<Values> {
  const [row] = await tx.$queryRaw<{ form: string; hidden: Hidden[] }[]>`
    SELECT form::text, hidden FROM webhook_form WHERE instance_id = ${request}::bigint AND seq = ${seq}::int`;
  if (!row) throw new Error(`Expected a stored form for action ${seq} of request ${request}`);
  const form: Values = JSON.parse(row.form);
  for (const hidden of withHidden ? [] : row.hidden) {
    if (typeof hidden === "string") delete form[hidden];
    else form[hidden[0]] = hidden[1];
  }
  return form;
}

/** Deletes the stored forms of each request that has no webhook job or delivery record left. */
export async function forgetUnusedForms(tx: Tx): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM webhook_form f
    WHERE NOT EXISTS (SELECT FROM webhook_delivery d WHERE d.instance_id = f.instance_id)
      AND NOT EXISTS (SELECT FROM job j WHERE j.instance_id = f.instance_id AND kind = 'webhook')`;
}
