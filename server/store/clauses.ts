import type { Statement } from "./wire";

/** One `WITH` clause. Its SQL reads rows with these columns from `rows`, under the name `r`. The first is never null. */
export interface Clause {
  columns: Record<string, "bigint" | "int" | "text" | "boolean" | "timestamptz">;
  sql(rows: string): string;
  /** What the whole statement selects when this clause is in it. Only one clause may have it. */
  reply?: string;
}

/** JSON and times travel as text, so that a row can be sent either as values or within a JSON array. */
export type Row = Record<string, string | number | boolean | null | undefined>;

/**
 * Makes single statements out of clauses. Each has a clause only where there are rows, since even an idle clause
 * opens its table and indexes. Few combinations occur, and each is prepared once on a connection.
 */
export function statementsOf(
  clauses: Record<string, Clause>,
): (rowsByClause: Map<string, Row[]>, isBatch: boolean) => Statement {
  const all = Object.entries(clauses).map(([name, { columns, ...clause }]) => ({
    ...clause,
    name,
    columns: Object.entries(columns),
  }));
  const texts = new Map<number, string>();

  function textOf(used: typeof all, isSingle: (name: string) => boolean): string {
    let place = 0;
    const parts = used.map(({ name, columns, sql }) => {
      const rows = isSingle(name)
        ? `SELECT ${columns.map(([column, type]) => `$${++place}::${type} AS "${column}"`)}`
        : unpacked(++place, columns);
      return `"${name}" AS (${sql(`(${rows}) r`)})`;
    });
    return `WITH ${parts.join(", ")} SELECT ${used.find(({ reply }) => reply)?.reply ?? ""}`;
  }

  return (rowsByClause, isBatch) => {
    const used = all.filter(({ name }) => rowsByClause.get(name)?.length);
    // Values are quicker than JSON, but in a batch every mix of the two would come up, each to be prepared.
    const isSingle = (name: string): boolean => !isBatch && rowsByClause.get(name)?.length === 1;
    const args: unknown[] = [];
    // One digit in base three for each clause: absent, one row as values, or rows as JSON.
    let shape = 0;
    for (const clause of used) {
      const rows = rowsByClause.get(clause.name) as Row[];
      const single = isSingle(clause.name);
      shape += (single ? 1 : 2) * 3 ** all.indexOf(clause);
      if (single) for (const [column] of clause.columns) args.push(rows[0]?.[column] ?? null);
      else args.push(JSON.stringify(rows));
    }
    if (!texts.has(shape)) texts.set(shape, textOf(used, isSingle));
    return { sql: texts.get(shape) as string, args };
  };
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
