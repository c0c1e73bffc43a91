import type { Examples } from "../example";
import type { Stage } from "../stage";

const columns = [
  { key: "code", label: "Code", type: "text" as const },
  { key: "name", label: "Name", type: "text" as const },
];

/** A table of Olga's with one row, which only Ann may read. */
export async function suppliers({ admin, fresh }: Stage) {
  const definition = { name: fresh("suppliers"), title: "Suppliers", key: "code", label: "name", columns };
  await admin.table.save({ ...definition, owners: { users: ["olga"] }, readers: { users: ["ann"] } });
  await admin.table.putRows({ table: definition.name, rows: [{ code: "S-1", name: "Acme" }] });
  return definition;
}

export const table: Examples<"table"> = {
  save: async (stage) => ({
    as: "olga",
    input: { ...(await suppliers(stage)), columns: columns.slice(0, 1), label: null },
  }),
  putRows: async (stage) => ({
    as: "olga",
    input: { table: (await suppliers(stage)).name, rows: [{ code: "S-2", name: "Bolt" }], replace: true },
  }),
  rows: async (stage) => ({ as: "ann", input: { table: (await suppliers(stage)).name, q: "acme" } }),
};
