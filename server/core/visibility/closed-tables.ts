import { compilePublished, type Expression } from "../definition/expression";
import type { Column, Field } from "../definition/field";
import type { Json, Values } from "../definition/primitives";
import { rowHeading, shapeOfLookup, withHeadingOnly } from "../definition/table-shape";

// A table is closed to someone who is not among its readers. They see the key and label of a row that was chosen in a
// request, and the results of the form's formulas. They are sent no other cell.

export function readsAny({ reads }: Expression, closed: readonly string[]): boolean {
  return reads.tables.some((table) => closed.includes(table));
}

/** A field's value with each row of a closed table cut down to its heading. */
export function screenedValue(field: Field | undefined, value: Json, closed: readonly string[]): Json {
  if (value === null) return value;
  if (field?.type === "lookup") return closed.includes(field.table) ? rowHeading(shapeOfLookup(field), value) : value;
  if (field?.type !== "table" || !Array.isArray(value)) return value;
  return value.map((line) => screenedValues(field.columns, line as Values, closed));
}

export function screenedValues(fields: readonly Field[], values: Values, closed: readonly string[]): Values {
  if (closed.length === 0) return values;
  const byKey = new Map(fields.map((field) => [field.key, field]));
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, screenedValue(byKey.get(key), value, closed)]),
  );
}

/** A field or a column without what a browser could work out only from the rows of a closed table. */
export function screenedPart(
  part: Field,
  closed: readonly string[],
  form: readonly Field[],
  columns?: readonly Column[],
): Field {
  if (closed.length === 0) return part;
  const isClosed = (source: string): boolean => readsAny(compilePublished(source, form, { columns }), closed);
  const showWhen = part.showWhen && isClosed(part.showWhen) ? undefined : part.showWhen;
  if (part.type === "lookup" && closed.includes(part.table))
    return { ...withHeadingOnly(part), showWhen, closed: true };

  const field = { ...part, showWhen, shapes: part.shapes?.filter(({ name }) => !closed.includes(name)) };
  if (field.type === "computed" && isClosed(field.value)) return { ...field, value: "null", closed: true };
  if (field.type === "lookup" && Object.values(field.match ?? {}).some(isClosed)) return { ...field, match: undefined };
  return field;
}
