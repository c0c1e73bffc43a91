import type { Statement } from "./wire";

/** One `WITH` clause. Its SQL reads rows with these columns from `rows`, under the name `r`. The first is never null. */
export interface Clause {
  columns: Record<string, "bigint" | "int" | "text" | "boolean" | "timestamptz">;
  sql(rows: string): string;
}

/** JSON and times travel as text, so that a row can be sent either as values or within a JSON array. */
export type Row = Record<string, string | number | boolean | null | undefined>;

/**
 * Makes single statements out of clauses. Each has a clause only where there are rows, since even an idle clause
 * opens its table and indexes. Few combinations occur, and each is prepared once on a connection.
 */
export function statementsOf<Name extends string>(
  clauses: Record<Name, Clause>,
): (rowsFor: (name: Name) => readonly Row[]) => Statement {
  const names = Object.keys(clauses) as Name[];
  const texts = new Map<string, string>();

  function textOf(used: Name[], single: boolean): string {
    let place = 0;
    const parts = used.map((name) => {
      const columns = Object.entries(clauses[name].columns);
      const rows = single
        ? `SELECT ${columns.map(([column, type]) => `$${++place}::${type} AS "${column}"`)}`
        : unpacked(++place, columns);
      return `"${name}" AS (${clauses[name].sql(`(${rows}) r`)})`;
    });
    return `WITH ${parts.join(", ")} SELECT`;
  }

  return (rowsFor) => {
    const used = names.map((name) => ({ name, rows: rowsFor(name) })).filter(({ rows }) => rows.length > 0);
    const single = used.every(({ rows }) => rows.length === 1);

    const args: unknown[] = [];
    let shape = `${single}`;
    for (const { name, rows } of used) {
      shape += ` ${name}`;
      if (single) for (const column in clauses[name].columns) args.push(rows[0]?.[column] ?? null);
      else args.push(JSON.stringify(rows));
    }
    if (!texts.has(shape)) {
      const usedNames = used.map(({ name }) => name);
      texts.set(shape, textOf(usedNames, single));
    }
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

export function timeOf(epochMs: number | undefined): string | undefined {
  return epochMs === undefined ? undefined : new Date(epochMs).toISOString();
}
