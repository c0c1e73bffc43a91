import { dequal } from "dequal";
import { foldKey } from "./data-table";
import { failures, type RowReader, type Scope } from "./expression";
import type { Planned } from "./form-plan";
import { Fault } from "./form-problem";
import { ExpressionError } from "./language/error";
import { excerpt, isRecord } from "./plain-json";
import type { Json, Values } from "./primitives";
import { readsTheSame } from "./stored-amount";
import { matcherOf, whereOf } from "./table-match";
import { keyIn, type LookupField, shapeOfLookup } from "./table-shape";

/** Where a form gets rows from. Both methods throw an `ExpressionError` if the table may not be read. */
export interface FormRows extends RowReader {
  /** The row that a person may choose under this key now. A retired row is not found. */
  choose(table: string, key: string): Values | undefined;
}

/** The request's form before this submission and, for a column, the lines that it had. */
export interface Before {
  form: Values;
  lines?: Values[];
}

/**
 * The row for a lookup field's key. A row that the field holds already stays as it was, even if it has been changed or
 * retired since. Lines can be added and removed, so in a column that is true of a row that any line holds.
 */
export function chosenRow(planned: Planned, key: string, scope: Scope, rows: FormRows, before?: Before): Json | Fault {
  const field = planned.field as LookupField;
  const shape = shapeOfLookup(field);
  const holders = (before ? (before.lines ?? [before.form]) : []).filter(
    (holder) => isRecord(holder[field.key]) && foldKey(keyIn(shape, holder[field.key])) === foldKey(key),
  );
  const kept = holders[0]?.[field.key] as Values | undefined;
  const row = kept ?? choose(rows, field.table, key);
  if (!row) return new Fault("unknownRow", { name: excerpt(key) });
  if (row instanceof Fault) return row;

  // A kept row is matched again only if a field that narrows it has changed. The starter's move to another department
  // must not make every later edit fail.
  const { match = [] } = planned;
  const wasMatched = (holder: Values): boolean =>
    match.every(([, expression]) => readsTheSame(expression, scope, { form: before?.form ?? {}, row: holder }));
  if (!shape || holders.some(wasMatched)) return row;
  return matcherOf(shape, whereOf(match, shape, scope))(row) ? row : new Fault("unmatchedRow");
}

function choose(rows: FormRows, table: string, key: string): Values | Fault | undefined {
  try {
    return rows.choose(table, key);
  } catch (error) {
    if (error instanceof ExpressionError && error.wording === failures.notReader) return new Fault("closedTable");
    if (error instanceof ExpressionError && error.wording === failures.uncheckedRow) return new Fault("uncheckedRow");
    throw error;
  }
}

/**
 * The value that a lookup puts into this field, or `undefined` if none does. In the form, a lookup fills when its row
 * changes, and clears when it is cleared. In a line, it fills when it is sent as a key and not as the row that it holds.
 */
export function fillFor({ filledBy }: Planned, given: Values, scope: Scope, stored: Values = {}): Json | undefined {
  const chosen = scope.row ?? scope.form;
  const source = filledBy?.findLast(({ lookup }) =>
    scope.row ? lookup in chosen && !isRecord(given[lookup]) : !dequal(chosen[lookup], stored[lookup]),
  );
  return source && ((chosen[source.lookup] as Values | undefined)?.[source.column] ?? null);
}
