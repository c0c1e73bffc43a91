import { describe, expect, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { people } from "../../../../tests/support/office";

const assent = await testAssent({ people });
const [admin, olga, ann, zed] = ["admin", "olga", "ann", "zed"].map((username) => assent.as(username));

const columns = [
  { key: "code", label: "Code", type: "text" },
  { key: "name", label: "Name", type: "text", required: true },
  { key: "city", label: "City", type: "text" },
  { key: "limit", label: "Limit", type: "money", currency: "EUR" },
  { key: "buyer", label: "Buyer", type: "person" },
];
const acme = { code: "S-1", name: "Acme", city: "Köln", limit: "10.00" };
const bolt = { code: "S-2", name: "Bolt", city: "Leeds" };

let made = 0;
async function suppliers(rows = [acme, bolt], settings = {}) {
  const table = `suppliers${++made}`;
  const definition = { name: table, title: "Suppliers", key: "code", label: "name", columns };
  await admin.table.save({ ...definition, owners: { users: ["olga"] }, ...settings });
  await olga.table.putRows({ table, rows });
  return {
    table,
    save: (changes) => olga.table.save({ ...definition, ...changes }),
    put: (rows, options) => olga.table.putRows({ table, rows, ...options }),
    rows: async (search) => (await olga.table.rows({ table, ...search })).items,
    codes: async (search) => (await olga.table.rows({ table, ...search })).items.map(({ code }) => code),
  };
}

describe("putting rows", () => {
  test("adds or updates by key, keeps the columns that are left out, and clears those that are null", async () => {
    const { put, rows } = await suppliers();
    const counts = await put([
      { code: " s-1", city: null, buyer: "BOB" },
      bolt,
      { code: "S-3", name: "Cog", limit: 5 },
    ]);

    expect(counts).toEqual({ added: 1, changed: 1, unchanged: 1, retired: 0, restored: 0 });
    expect(await rows()).toEqual([
      { code: "S-1", name: "Acme", limit: "10.00", buyer: "bob" },
      bolt,
      { code: "S-3", name: "Cog", limit: "5.00" },
    ]);
  });

  test("names every bad row, and saves none", async () => {
    const { put, rows } = await suppliers();
    const sent = [
      { code: "S-3", name: "Cog" },
      { name: "No key" },
      { code: "s-3" },
      { code: "S-4", limit: "x", cty: 1 },
    ];
    const { reason, details } = await put(sent).catch((error) => error);

    expect(reason).toBe("INVALID_ROWS");
    expect(details.problems.map(({ row, column, code }) => `${row} ${column} ${code}`)).toEqual([
      "1 code required",
      "2 code duplicateKey",
      "3 cty unknownColumn",
      "3 name required",
      "3 limit notNumber",
    ]);
    expect(await rows()).toEqual([acme, bolt]);
  });

  test("with replace retires the others, and a retired row comes back whole", async () => {
    const { put, rows } = await suppliers();
    expect(await put([bolt], { replace: true })).toMatchObject({ retired: 1, unchanged: 1 });
    expect([await rows(), await rows({ retired: true })]).toEqual([[bolt], [acme]]);

    expect(await put([{ code: "S-1" }])).toMatchObject({ restored: 1 });
    expect(await rows()).toEqual([acme, bolt]);
  });

  test("logs the old and new values", async () => {
    const { table, put } = await suppliers();
    await put([{ code: "S-2", city: "York" }]);
    await put([{ code: "S-2", city: "York" }]);

    const { items } = await admin.audit.page({ subject: `table:${table}` });
    expect(items.map(({ actor, action }) => `${actor} ${action}`)).toEqual([
      "olga table.putRows",
      "olga table.putRows",
      "admin table.save",
    ]);
    expect(items[0].details.changes).toEqual([
      { key: "S-2", kind: "changed", before: bolt, after: { ...bolt, city: "York" } },
    ]);
  });

  test("by two owners at once loses neither's change", async () => {
    const { put, rows } = await suppliers();
    await Promise.all([put([{ code: "S-2", city: "York" }]), put([{ code: "S-2", limit: 7 }])]);
    expect(await rows({ q: "S-2" })).toEqual([{ ...bolt, city: "York", limit: "7.00" }]);
  });

  test("in a transaction that is rolled back leaves nothing in the cache", async () => {
    const { table, put, codes } = await suppliers();
    await codes();
    const undone = assent.transaction(async ({ as }) => {
      await as("olga").table.putRows({ table, rows: [{ code: "S-3", name: "Cog" }] });
      expect((await as("olga").table.rows({ table })).total).toBe(3);
      throw new Error("undone");
    });
    await expect(undone).rejects.toThrow("undone");

    await put([{ code: "S-0", name: "Axle" }]);
    expect(await codes()).toEqual(["S-0", "S-1", "S-2"]);
  });
});

describe("search", () => {
  test("finds any part of the key, the label or other text, with the best matches first", async () => {
    const { codes } = await suppliers([
      { code: "S-10", name: "Steel Works", city: "Köln" },
      { code: "S-9", name: "British Steel", city: "Leeds" },
      { code: "S-11", name: "Steel", city: "Leeds" },
      { code: "S-1", name: "Acme", city: "Steelville" },
      { code: "S-12", name: "上海宝山钢铁有限公司" },
    ]);
    expect(await codes()).toEqual(["S-1", "S-9", "S-10", "S-11", "S-12"]);
    expect(await codes({ q: "steel" })).toEqual(["S-11", "S-10", "S-9", "S-1"]);
    expect(await codes({ q: "koln STE" })).toEqual(["S-10"]);
    expect(await codes({ q: "钢铁" })).toEqual(["S-12"]);
    expect(await codes({ q: "%" })).toEqual([]);
    expect(await codes({ q: "steel", where: { city: "leeds" } })).toEqual(["S-11", "S-9"]);
    expect(await codes({ where: { city: null } })).toEqual(["S-12"]);
  });

  test("pages through every match once, while rows are added", async () => {
    const rows = Array.from({ length: 7 }, (_, n) => ({ code: `S-${n + 1}`, name: n % 2 ? "Oak" : "Big oak" }));
    const { table, put } = await suppliers(rows);
    const first = await olga.table.rows({ table, q: "oak", limit: 4 });
    await put([{ code: "S-0", name: "Oak" }]);
    const second = await olga.table.rows({ table, q: "oak", limit: 4, cursor: first.nextCursor });

    expect([...first.items, ...second.items].map(({ code }) => code).join()).toBe("S-2,S-4,S-6,S-1,S-3,S-5,S-7");
    expect([first.total, second.total, second.nextCursor]).toEqual([7, 8, null]);
  });
});

describe("rights", () => {
  test("everyone reads by default, and only owners write", async () => {
    const { table } = await suppliers();
    expect((await zed.table.rows({ table })).total).toBe(2);
    await expect(zed.table.putRows({ table, rows: [] })).rejects.toMatchObject({ reason: "NOT_TABLE_OWNER" });
    await expect(zed.table.save({ name: "mine", title: "Mine", key: "code", columns })).rejects.toMatchObject({
      reason: "ACCESS_DENIED",
    });
  });

  test("readers stay when a save leaves them out, and end at once when they are changed", async () => {
    const { table, save } = await suppliers(undefined, { readers: { users: ["ann"] } });
    await save({ title: "Vendors" });
    expect((await ann.table.rows({ table })).total).toBe(2);
    await expect(zed.table.rows({ table })).rejects.toMatchObject({ reason: "TABLE_NOT_FOUND" });

    await save({ readers: {} });
    await expect(ann.table.rows({ table })).rejects.toMatchObject({ reason: "TABLE_NOT_FOUND" });
  });
});

describe("changing the columns", () => {
  const withColumn = (changed) => columns.map((column) => (column.key === changed.key ? changed : column));

  test("a removed column's values come back when it is added again", async () => {
    const { save, put, rows } = await suppliers();
    await save({ columns: columns.filter(({ key }) => key !== "city") });
    await put([{ code: "S-2", name: "Bolts" }]);
    expect(await rows({ q: "s-2" })).toEqual([{ code: "S-2", name: "Bolts" }]);

    await save({ columns });
    expect(await rows()).toEqual([acme, { ...bolt, name: "Bolts" }]);
  });

  test("values are converted to a new type, and rows that do not fit are named", async () => {
    const { save, rows } = await suppliers();
    await save({ columns: withColumn({ key: "limit", label: "Limit", type: "number" }) });
    expect((await rows())[0].limit).toBe(10);

    const options = [{ value: "Leeds", label: "Leeds" }];
    await expect(
      save({ columns: withColumn({ key: "city", label: "City", type: "choice", options }) }),
    ).rejects.toMatchObject({
      reason: "ROWS_DO_NOT_FIT",
      details: { problems: [{ key: "S-1", column: "city", code: "notChoice" }] },
    });
  });

  test("a new required column needs a default", async () => {
    const { save, rows } = await suppliers();
    const added = { key: "approved", label: "Approved", type: "yesNo", required: true };
    await expect(save({ columns: [...columns, added] })).rejects.toMatchObject({ details: { badRows: 2 } });
    await save({ columns: [...columns, { ...added, default: true }] });
    expect(await rows({ q: "bolt" })).toEqual([{ ...bolt, approved: true }]);
  });

  test("the key is fixed once there are rows", async () => {
    await (await suppliers([])).save({ key: "name" });
    await expect((await suppliers()).save({ key: "name" })).rejects.toMatchObject({ reason: "TABLE_KEY_FIXED" });
  });
});
