import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import pg from "pg";
import { packageRoot } from "../../server/machine/package-root";

// Prisma's command line downloads a native schema engine. This is the same engine as WebAssembly, from npm.
const BINDINGS = "@prisma/schema-engine-wasm/schema_engine_bg";

export interface SchemaFile {
  path: string;
  content: string;
}

export function readSchema(): SchemaFile[] {
  const folder = join(packageRoot, "prisma");
  return readdirSync(folder)
    .filter((name) => name.endsWith(".prisma"))
    .sort()
    .map((path) => ({ path, content: readFileSync(join(folder, path), "utf8") }));
}

/** The SQL that would bring a database into line with the schema, or nothing where they agree. */
export async function schemaDiff(url: string, files: SchemaFile[] = readSchema()): Promise<string | undefined> {
  const pool = new pg.Pool({ connectionString: url });
  try {
    const datamodels = files.map(({ path, content }): [string, string] => [path, content]);
    const adapter = bindMigrationAwareSqlAdapterFactory(catalogueAdapter(pool));
    const engine = await (await loadEngine()).new({ datamodels }, () => {}, adapter);
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : `${stdout?.trim()}\n`;
  } finally {
    await pool.end();
  }
}

let loading: Promise<typeof SchemaEngine> | undefined;

function loadEngine(): Promise<typeof SchemaEngine> {
  loading ??= (async () => {
    Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
    const bindings = await import(BINDINGS);
    const wasm = readFileSync(
      createRequire(import.meta.url)
        .resolve(BINDINGS)
        .replace(/js$/, "wasm"),
    );
    const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
    bindings.__wbg_set_wasm(instance.exports);
    (instance.exports.__wbindgen_start as () => void)();
    return bindings.SchemaEngine;
  })();
  return loading;
}

/** Prisma's adapter rejects the `"char"` columns of PostgreSQL's catalogue, so they pass through it as text. */
function catalogueAdapter(pool: pg.Pool): PrismaPg {
  const { CHAR, TEXT } = pg.types.builtins;
  const charColumns = new WeakMap<object, boolean[]>();

  const query = pool.query.bind(pool);
  Object.assign(pool, {
    async query(config: pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
      const result = await query(config, values);
      const isChar = result.fields.map((field) => field.dataTypeID === CHAR);
      for (const field of result.fields) if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
      charColumns.set(result.rows, isChar);
      return result;
    },
  });

  const factory = new PrismaPg(pool);
  const connect = factory.connect.bind(factory);
  factory.connect = async () => {
    const adapter = await connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (sql) => {
      const result = await queryRaw(sql);
      const isChar = charColumns.get(result.rows);
      const columnTypes = result.columnTypes.map((type, index) => (isChar?.[index] ? ColumnTypeEnum.Character : type));
      return { ...result, columnTypes };
    };
    return adapter;
  };
  return factory;
}
