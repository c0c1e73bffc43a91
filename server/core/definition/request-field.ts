import type { Field } from "./field";
import { cellsAt, fieldsByPath, keyOfPath } from "./field-path";
import { memoised } from "./memo";
import type { Values } from "./primitives";

export type RequestField = Extract<Field, { type: "request" }>;

/** A request that a form names. `key` is the field's, or that of the table which has it as a column. */
export interface Link {
  id: string;
  key: string;
  /** The path of its cell. */
  at: string;
  field: RequestField;
}

export const requestFieldsIn = memoised((fields: readonly Field[]) =>
  [...fieldsByPath(fields)].filter((entry): entry is [string, RequestField] => entry[1].type === "request"),
);

export function linksIn(fields: readonly Field[], form: Values): Link[] {
  return requestFieldsIn(fields).flatMap(([path, field]) =>
    cellsAt(form, path).flatMap(({ at, value }) =>
      typeof value === "string" ? [{ id: value, key: keyOfPath(path), at, field }] : [],
    ),
  );
}
