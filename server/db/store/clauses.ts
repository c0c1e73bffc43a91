import type { Statement } from "../client/transaction";

/**
 * One `WITH` clause of the combined write. `sql` reads its input from `rows`, which has these columns and the alias
 * `r`. The first column must never be null.
 */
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
  /** The clause's position in a statement. With a fixed order, the same set of clauses always gives the same SQL. */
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
 * Makes one statement out of the clauses that have rows. Clauses with no rows are left out, since PostgreSQL would
 * still open their tables and indexes. Few combinations occur, and each is prepared once on a connection.
 */
export function statementOf(rowsByClause: Map<Clause, Row[]>, isBatch: boolean): Statement {
  const used = [...rowsByClause.keys()].sort((a, b) => a.order - b.order);
  // A single row is quicker as parameters than as JSON. A batch always sends JSON, because each mix of the two forms
  // would be another statement to prepare.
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
 * SQL that reads rows from the JSON array in parameter `place`. The planner cannot see the array's length, so one plan
 * serves every call. The filter drops no row: it lowers the planner's estimate from 100 rows to one, so that it looks
 * each row up by key instead of scanning a small table.
 */
function unpacked(place: number, columns: [string, string][]): string {
  const typed = columns.map(([column, type]) => `"${column}" ${type}`);
  return `SELECT * FROM json_to_recordset($${place}::json) AS r(${typed}) WHERE num_nulls("${columns[0]?.[0]}") = 0`;
}

let latest = { epochMs: 0, text: new Date(0).toISOString() };

/**
 * Formats a time as ISO text. The last result is cached, since all rows of an action share a time and formatting is
 * slow.
 */
export function timeOf(epochMs: number | undefined): string | undefined {
  if (epochMs === undefined) return undefined;
  if (epochMs !== latest.epochMs) latest = { epochMs, text: new Date(epochMs).toISOString() };
  return latest.text;
}
