import type { Statement } from "../client/transaction";

/** One `WITH` clause. Its SQL reads rows with these columns from `rows`, under the name `r`. The first is never null. */
interface ClauseDefinition {
  columns: Record<string, "bigint" | "int" | "text" | "boolean" | "timestamptz">;
  sql(rows: string): string;
  /** What the whole statement selects when this clause is in it. Only one clause may have it. */
  reply?: string;
}

/** JSON and times travel as text, so that a row can be sent either as values or within a JSON array. */
export type Row = Record<string, string | number | boolean | null | undefined>;

export interface Clause extends Omit<ClauseDefinition, "columns"> {
  name: string;
  /** Its place in a statement. A fixed order means that one set of clauses always gives the same SQL. */
  order: number;
  columns: [name: string, type: string][];
}

let defined = 0;

/** Call it once, at the top of a module. The names must be unique, since any clauses may meet in one statement. */
export function defineClauses<Name extends string>(definitions: Record<Name, ClauseDefinition>): Record<Name, Clause> {
  const clauses = Object.entries<ClauseDefinition>(definitions).map(([name, definition]): [string, Clause] => [
    name,
    { ...definition, name, order: defined++, columns: Object.entries(definition.columns) },
  ]);
  return Object.fromEntries(clauses) as Record<Name, Clause>;
}

const textsByShape = new Map<string, string>();

/**
 * Makes one statement out of the clauses that have rows. Idle clauses are left out, since even those would open their
 * table and its indexes. Few combinations occur, and each is prepared once on a connection.
 */
export function statementOf(rowsByClause: Map<Clause, Row[]>, isBatch: boolean): Statement {
  const used = [...rowsByClause.keys()].sort((a, b) => a.order - b.order);
  // A lone row is quicker as values than as JSON. A batch always sends JSON, or every mix of the two would be prepared.
  const isSingle = (clause: Clause): boolean => !isBatch && rowsByClause.get(clause)?.length === 1;
  const args: unknown[] = [];
  let shape = "";
  for (const clause of used) {
    const rows = rowsByClause.get(clause) as Row[];
    const single = isSingle(clause);
    shape += String.fromCharCode(2 * clause.order + Number(single));
    if (single) for (const [column] of clause.columns) args.push(rows[0]?.[column] ?? null);
    else args.push(JSON.stringify(rows));
  }
  if (!textsByShape.has(shape)) textsByShape.set(shape, textOf(used, isSingle));
  return { sql: textsByShape.get(shape) as string, args };
}

function textOf(used: Clause[], isSingle: (clause: Clause) => boolean): string {
  let place = 0;
  const parts = used.map((clause) => {
    const rows = isSingle(clause)
      ? `SELECT ${clause.columns.map(([column, type]) => `$${++place}::${type} AS "${column}"`)}`
      : unpacked(++place, clause.columns);
    return `"${clause.name}" AS (${clause.sql(`(${rows}) r`)})`;
  });
  return `WITH ${parts.join(", ")} SELECT ${used.find(({ reply }) => reply)?.reply ?? ""}`;
}

/**
 * The planner cannot see how long a JSON array is, and so never plans for it again. The filter drops nothing. It makes
 * the planner expect one row, and so look each up by its key, where for a hundred it would read a small table whole.
 */
function unpacked(place: number, columns: [string, string][]): string {
  const typed = columns.map(([column, type]) => `"${column}" ${type}`);
  return `SELECT * FROM json_to_recordset($${place}::json) AS r(${typed}) WHERE num_nulls("${columns[0]?.[0]}") = 0`;
}

let latest = { epochMs: 0, text: new Date(0).toISOString() };

/** It keeps the latest, since all the rows of an action or a batch have one time, and formatting it is slow. */
export function timeOf(epochMs: number | undefined): string | undefined {
  if (epochMs === undefined) return undefined;
  if (epochMs !== latest.epochMs) latest = { epochMs, text: new Date(epochMs).toISOString() };
  return latest.text;
}
