import type { Column, Field } from "@/server/core/definition/field";
import type { Flow } from "@/server/core/definition/flow";

/** A field is known by its key, and a table's column by `lines.cost`, as problems name them. */
export function pathOf(key: string, table: string | undefined): string {
  return table === undefined ? key : `${table}.${key}`;
}

export function partsOf(path: string): { key: string; table?: string } {
  const [first = "", column] = path.split(".");
  return column === undefined ? { key: first } : { key: column, table: first };
}

/** The form's own fields, or the columns of one of its tables. */
export function fieldsIn({ form }: Flow, table: string | undefined): Field[] {
  if (table === undefined) return form;
  const owner = form.find(({ key }) => key === table);
  return owner?.type === "table" ? owner.columns : [];
}

export function fieldAt(flow: Flow, path: string): Field | undefined {
  const { key, table } = partsOf(path);
  return fieldsIn(flow, table).find((field) => field.key === key);
}

export function withFields(flow: Flow, table: string | undefined, change: (fields: Field[]) => Field[]): Flow {
  if (table === undefined) return { ...flow, form: change(flow.form) };
  return withField(flow, table, (owner) =>
    owner.type === "table" ? { ...owner, columns: change(owner.columns) as Column[] } : owner,
  );
}

export function withField(flow: Flow, path: string, change: (field: Field) => Field): Flow {
  const { key, table } = partsOf(path);
  return withFields(flow, table, (fields) => fields.map((field) => (field.key === key ? change(field) : field)));
}

/** A field's position, such as `3` or `3.1` for a column. Unlike its path, it stays the same when its key changes. */
export function placeOf(flow: Flow, path: string): string {
  const { key, table } = partsOf(path);
  const index = fieldsIn(flow, table).findIndex((field) => field.key === key);
  return table === undefined ? `${index}` : `${placeOf(flow, table)}.${index}`;
}
