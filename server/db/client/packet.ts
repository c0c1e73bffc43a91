import type pg from "pg";

export type Answer = Pick<pg.QueryResult, "command" | "rows">;

/** A statement with a `name` is prepared once on each connection. */
export type PacketQuery = Pick<pg.QueryConfig, "text" | "name"> & { values: unknown[]; types: pg.CustomTypesConfig };

export interface Column {
  name: string;
  parse(text: string): unknown;
}

/**
 * Statements that travel together, through pg's interface for custom queries. They end with a single Sync message, so
 * PostgreSQL answers them all at once, and skips the rest if one fails. pg's own queries each have a Sync.
 */
export class Packet implements pg.Submittable {
  /** pg sets this. After an error, `answers` has those of the statements before it. */
  callback?: (error: Error | undefined, answers: Answer[]) => void;
  private readonly values: (string | Buffer | null)[][];
  private readonly answers: Answer[] = [];
  private rows: Answer["rows"] = [];
  private described?: Column[];

  /** `prepared` has the columns of each statement that the connection has prepared, by name. */
  constructor(
    readonly queries: PacketQuery[],
    private readonly prepared: Map<string, Column[]>,
  ) {
    this.values = queries.map(({ values }) => values.map(parameterOf));
  }

  submit(connection: pg.Connection): void {
    connection.stream.cork();
    for (const [place, { name = "", text }] of this.queries.entries()) {
      const isNew = !this.prepared.has(name);
      // An earlier try may have prepared it and then failed. Closing a statement that does not exist is no error.
      if (isNew && name) connection.close({ type: "S", name }, true);
      if (isNew) connection.parse({ name, text, types: [] }, true);
      connection.bind({ statement: name, values: this.values[place] }, true);
      if (isNew) connection.describe({ type: "P" }, true);
      connection.execute(null, true);
    }
    connection.sync();
    connection.stream.uncork();
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    const { types } = this.current;
    this.described = fields.map(({ name, dataTypeID }) => ({ name, parse: types.getTypeParser(dataTypeID) }));
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const row: Record<string, unknown> = {};
    for (const [place, { name, parse }] of this.columns.entries()) {
      const text = fields[place] ?? null;
      row[name] = text === null ? null : parse(text);
    }
    this.rows.push(row);
  }

  handleCommandComplete({ text }: { text: string }): void {
    const { name } = this.current;
    if (name) this.prepared.set(name, this.columns);
    this.answers.push({ command: text, rows: this.rows });
    this.rows = [];
    this.described = undefined;
  }

  handleError(error: Error): void {
    this.callback?.(error, this.answers);
  }

  handleReadyForQuery(): void {
    this.callback?.(undefined, this.answers);
  }

  private get current(): PacketQuery {
    return this.queries[this.answers.length] as PacketQuery;
  }

  private get columns(): Column[] {
    return this.described ?? this.prepared.get(this.current.name ?? "") ?? [];
  }
}

function parameterOf(value: unknown): string | Buffer | null {
  if (typeof value === "string") return value;
  if (value === null || value === undefined) return null;
  if (typeof value !== "object") return String(value);
  if (value instanceof Date) return value.toISOString();
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  if (!Array.isArray(value)) throw new TypeError("Expected an object to be sent as JSON text");
  const items = value
    .map(parameterOf)
    .map((item) => (item === null ? "NULL" : `"${`${item}`.replace(/["\\]/g, "\\$&")}"`));
  return `{${items}}`;
}
