import type { Examples } from "../example";
import type { Stage } from "../stage";

const columns = [
  { key: "code", label: "Code", type: "text" as const },
  { key: "name", label: "Name", type: "text" as const },
];
const file = Buffer.from("Code,Name\nS-1,Acme Ltd\nS-2,Bolt").toString("base64");

/** A table of Olga's with one row, which only Ann may read besides. */
export async function suppliers({ admin, fresh }: Stage) {
  const definition = { name: fresh("suppliers"), title: "Suppliers", key: "code", label: "name", columns };
  const { id } = await admin.table.save({ ...definition, owners: { users: ["olga"] }, readers: { users: ["ann"] } });
  await admin.table.putRows({ table: definition.name, rows: [{ code: "S-1", name: "Acme" }] });
  return { id, definition, name: definition.name };
}

/** Olga's call about a new table. */
function onTable<Input>(input: Input) {
  return async (stage: Stage) => ({ as: "olga", input: { table: (await suppliers(stage)).name, ...input } });
}

/** No worker runs here, so the connection is never called. */
async function withSource(stage: Stage) {
  const connection = stage.fresh("erp");
  await stage.admin.connection.save({ name: connection, baseUrl: "https://erp.example.com" });
  return { table: (await suppliers(stage)).name, source: { connection, refresh: { path: "/suppliers", every: "1h" } } };
}

export const table: Examples<"table"> = {
  get: async (stage) => ({ as: "ann", input: { name: (await suppliers(stage)).name } }),
  rows: async (stage) => ({ as: "ann", input: { table: (await suppliers(stage)).name, q: "acme" } }),
  async save(stage) {
    const { definition } = await suppliers(stage);
    return { as: "olga", input: { ...definition, columns: columns.slice(0, 1), label: null } };
  },
  remove: async (stage) => ({ as: "olga", input: { name: (await suppliers(stage)).name } }),
  putRows: onTable({ rows: [{ code: "S-2", name: "Bolt" }], replace: true, was: [{ row: 0, values: null }] }),
  retireRows: onTable({ keys: ["S-1"] }),
  async restoreRows(stage) {
    const input = { table: (await suppliers(stage)).name, keys: ["S-1"] };
    await stage.admin.table.retireRows(input);
    return { as: "olga", input };
  },
  previewFile: onTable({ file }),
  importFile: onTable({ file }),
  source: onTable({}),
  saveSource: async (stage) => ({ input: await withSource(stage) }),
  async refresh(stage) {
    const input = await withSource(stage);
    await stage.admin.table.saveSource(input);
    return { as: "olga", input: { table: input.table } };
  },
  history: onTable({}),
  changes: async (stage) => ({ as: "olga", input: { tableId: (await suppliers(stage)).id, key: "S-1" } }),
};
