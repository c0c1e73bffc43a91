import type { Graph } from "../../../core/definition/graph";
import type { Wording } from "../../../core/definition/wording";
import type { Tx } from "../../../db/client/database";
import {
  childTableName,
  lineColumns,
  loosely,
  qualified,
  requestColumns,
  shapes,
  type WantedColumn,
  wantedColumns,
} from "./layout";
import * as mismatch from "./mismatches";

interface Column {
  table: string;
  name: string;
  type: string;
  /** Decimal places, where the type limits them. */
  scale: number | null;
  /** Whether the column is NOT NULL and has no default. */
  required: boolean;
}

/** A table, and what goes into each of its columns. */
export interface TableMapping {
  table: string;
  columns: (WantedColumn & { column: string; scale: number | null })[];
}

export interface Fit {
  main?: TableMapping;
  /** The child tables, by the key of their line-item field. */
  children: Map<string, TableMapping>;
  /** Mismatches that stop every write. */
  faults: Wording[];
  /**
   * Money columns with too few decimal places. They stop publishing, but stop a write only if its value would be
   * rounded.
   */
  tooNarrow: Wording[];
  warnings: Wording[];
}

const holdsAnything = ["text", "varchar", "json", "jsonb"];

/** Matches a flow's form with its tables as they are now. Publishing and every write go through it. */
export async function fitTables(tx: Tx, schema: string | undefined, table: string, graph: Graph): Promise<Fit> {
  const fit: Fit = { children: new Map(), faults: [], tooNarrow: [], warnings: [] };
  if (!schema) return { ...fit, faults: [mismatch.switchedOff] };

  const lineItems = graph.fields.filter((field) => field.type === "table");
  const columns = await readColumns(tx, schema, [table, ...lineItems.map(({ key }) => childTableName(table, key))]);
  const exists = (name: string): boolean => columns.some((column) => column.table === name);
  if (!exists(table)) return { ...fit, faults: [mismatch.noTable(qualified(schema, table))] };

  // If the form accepts undeclared values, a missing column is only a warning.
  const whenMissing = graph.flow.otherValues === "keep" ? fit.warnings : fit.faults;
  const match = (name: string, wanted: WantedColumn[]): TableMapping => {
    const own = columns.filter((column) => column.table === name);
    return matchColumns(qualified(schema, name), own, wanted, fit, whenMissing);
  };

  for (const { key, columns: cells } of lineItems) {
    const child = childTableName(table, key);
    if (exists(child)) fit.children.set(key, match(child, wantedColumns(lineColumns, cells)));
  }
  const inMain = graph.fields.filter(({ key }) => !fit.children.has(key));
  return { ...fit, main: match(table, wantedColumns(requestColumns, inMain)) };
}

function matchColumns(
  table: string,
  columns: Column[],
  wanted: WantedColumn[],
  fit: Fit,
  whenMissing: Wording[],
): TableMapping {
  const matched: TableMapping["columns"] = [];
  for (const want of wanted) {
    const { name, shape, field, digits = 0 } = want;
    const column = columns.find((candidate) => loosely(candidate.name) === loosely(name));
    if (!column) {
      if (field) whenMissing.push(mismatch.noFieldColumn(table, name, field.key, field.type === "table"));
      else if (shape === "id") fit.faults.push(mismatch.noIdColumn(table, name));
      continue;
    }

    const at = { table, column: column.name };
    if (matched.some((other) => other.column === column.name)) {
      fit.faults.push(mismatch.taken(at, field?.key ?? name));
    } else if (![...holdsAnything, ...shapes[shape].fits].includes(column.type)) {
      fit.faults.push(mismatch.wrongType(at, column.type, shapes[shape].create));
    } else if (column.scale !== null && column.scale < digits) {
      fit.tooNarrow.push(mismatch.roundsMoney(at, column.scale, digits));
    } else if (column.scale !== null && (shape === "number" || shape === "computed")) {
      fit.warnings.push(mismatch.rounds(at, field?.key ?? name, column.scale));
    } else if (column.required && field && !("required" in field && field.required)) {
      fit.warnings.push(mismatch.refusesBlank(at, field.key));
    }
    matched.push({ ...want, column: column.name, scale: column.scale });
  }

  for (const { name, required } of columns) {
    if (required && !matched.some(({ column }) => column === name)) {
      fit.faults.push(mismatch.neverFilled({ table, column: name }));
    }
  }
  return { table, columns: matched };
}

/** Only real tables count, since a view could lead anywhere, and none in Assent's schema or a system one. */
function readColumns(tx: Tx, schema: string, tables: string[]): Promise<Column[]> {
  return tx.$queryRaw<Column[]>`
    SELECT relname::text AS "table", attname::text AS name, typname::text AS type,
           information_schema._pg_numeric_scale(atttypid, atttypmod) AS scale,
           attnotnull AND NOT atthasdef AND attidentity = '' AS required
    FROM pg_namespace
    JOIN pg_class ON relnamespace = pg_namespace.oid
    JOIN pg_attribute ON attrelid = pg_class.oid
    JOIN pg_type ON atttypid = pg_type.oid
    WHERE nspname = ${schema}::text AND relname = ANY (${tables}::text[]) AND relkind IN ('r', 'p')
      AND nspname !~ '^(pg_|information_schema$)'
      AND relnamespace <> (SELECT relnamespace FROM pg_class WHERE oid = 'process_instance'::regclass)
      AND attnum > 0 AND NOT attisdropped AND attgenerated = '' AND attidentity <> 'a'
    ORDER BY attnum`;
}
