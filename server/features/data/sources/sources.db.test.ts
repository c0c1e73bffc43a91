import { expect, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { scriptedService } from "../../../../tests/support/service";
import { sketch } from "../../../../tests/support/sketch";

const table = "suppliers";
const columns = [
  { key: "code", label: "Code", type: "text" },
  { key: "name", label: "Name", type: "text" },
  { key: "country", label: "Country", type: "text", maxLength: 2 },
];
const supplier = (code, country = "DE") => ({ code, name: `${code} Ltd`, address: { country }, iban: "DE02" });
const page = (...items) => ({ items });
const refresh = { path: "/s", at: "items", every: "1h", paging: { type: "page", param: "p" } };
const search = { path: "/s", param: "q", at: "items", rowPath: "/s/{key}" };

async function connected(settings, script) {
  const people = [{ username: "dee", access: "designer" }, { username: "ola" }, { username: "ann" }];
  const assent = await testAssent({
    people: people.map((person) => ({ ...person, name: person.username })),
    poolSize: 5,
  });
  const [admin, service] = [assent.as("admin"), await scriptedService(script)];
  await admin.connection.save({ name: "erp", baseUrl: service.url });
  await admin.table.save({
    name: table,
    title: "Suppliers",
    key: "code",
    label: "name",
    columns,
    owners: { users: ["dee", "ola"] },
  });
  const source = { connection: "erp", columns: { country: "address.country" }, ...settings };
  await assent.as("dee").table.saveSource({ table, source });
  return { assent, admin, service, source };
}

test("a refresh follows the service, and retires nothing after a failed, partial or suspiciously short read", async () => {
  const [a, b, c] = ["A", "B", "C"].map((code) => supplier(code));
  const { assent, admin, service, source } = await connected(
    { refresh },
    {
      "/s?p=1": [
        page(a, b),
        page(a),
        page(a, { name: "No code" }),
        page(supplier("A", "FR"), supplier("B", "Spain")),
        page(),
        page(),
      ],
      "/s?p=2": [503, page(c), 403, page(), page()],
      "/s?p=3": [page()],
    },
  );
  const ola = assent.as("ola");
  async function run(retireMany) {
    await ola.table.refresh({ table, retireMany });
    await assent.worker.runDue();
    const { items } = await ola.table.rows({ table });
    return [items.map(({ code, country }) => code + country).join(), (await ola.table.source({ table })).last];
  }

  expect(await run()).toMatchObject(["ADE,BDE,CDE", { outcome: "done", added: 3 }]);
  expect(Date.parse((await ola.table.source({ table })).next)).toBeGreaterThan(Date.now() + 3_000_000);
  expect(await run()).toMatchObject(["ADE,BDE,CDE", { outcome: "failed", status: 403 }]);
  expect(await run()).toMatchObject(["ADE,BDE,CDE", { spared: { count: 2, because: "partial" } }]);
  expect(await run()).toMatchObject(["AFR,BDE", { retired: 1, problems: [{ key: "B", code: "tooLong" }] }]);
  expect(await run()).toMatchObject(["AFR,BDE", { spared: { count: 2, because: "many" } }]);
  expect(await run(true)).toMatchObject(["", { retired: 2 }]);

  await expect(ola.table.saveSource({ table, source })).rejects.toMatchObject({ reason: "ACCESS_DENIED" });
  await expect(admin.connection.remove({ name: "erp" })).rejects.toMatchObject({ reason: "CONNECTION_IN_USE" });
  await admin.connection.save({ name: "erp", baseUrl: service.url, allowed: { flows: [], designers: [] } });
  expect(await run()).toMatchObject(["", { problem: "NOT_ALLOWED" }]);
  await expect(assent.as("dee").table.saveSource({ table, source })).rejects.toMatchObject({
    reason: "CONNECTION_NOT_USABLE",
  });
});

test("a lookup searches the service, and the chosen row is checked there with no transaction open", async () => {
  const open = [];
  const watched = async (response) => {
    const busy = "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND state ^@ 'idle in'";
    open.push(...(await assent.runtime.pool.query(busy)).rows);
    response.end(JSON.stringify(supplier("A", "FR")));
  };
  const { assent, admin, service } = await connected(
    { search },
    {
      "/s?q=a%26": [page(supplier("A"), supplier("GONE"))],
      "/s/A": [500, watched],
      "/s/GONE": [404],
      "/s/me": [supplier("A")],
      "/s/B": [supplier("B"), supplier("B")],
    },
  );
  const form = [{ key: "supplier", label: "Supplier", type: "lookup", table }];
  const buyer = { approvers: [{ type: "users", users: ["ola"] }], otherFields: "edit" };
  await admin.processDefine.deploy({ content: sketch("start > buyer > end", { buyer }, { name: "buy", form }) });
  const ann = assent.as("ann");
  const start = (supplier, as = ann) =>
    as.processInstance.startAndExecute({ flow: "buy", form: { supplier }, idempotencyKey: JSON.stringify(supplier) });
  const rowOf = async ({ id }) => (await ann.processInstance.detail({ id })).form.supplier;

  expect((await ann.lookup.rows({ table, q: "a&" })).rows[0]).toEqual({ code: "A", name: "A Ltd", country: "DE" });
  const forged = { code: "A", name: "Forged", country: "US" };
  await expect(start(forged)).rejects.toMatchObject({ reason: "SOURCE_FAILED" });
  const request = await start(forged);
  expect([await rowOf(request), open]).toEqual([{ code: "A", name: "A Ltd", country: "FR" }, []]);
  expect(await start(forged)).toEqual(request);
  for (const key of ["GONE", "me", "../admin"])
    await expect(start(key)).rejects.toMatchObject({ reason: "INVALID_FORM" });

  // Within the application's own transaction, only a row that was fetched just before can be chosen.
  const within = () => assent.transaction(({ as }) => start("B", as("ann")));
  await expect(within()).rejects.toMatchObject({ details: { problems: [{ code: "uncheckedRow" }] } });
  await ann.lookup.rows({ table, keys: ["B"] });
  await within();

  await assent
    .as("ola")
    .processTask.execute({ taskId: request.openTasks[0].id, submitType: "AGREE", form: { supplier: "B" } });
  expect((await rowOf(request)).code).toBe("B");
  expect(service.paths()).toEqual(["/s?q=a%26", "/s/A", "/s/A", "/s/GONE", "/s/me", "/s/B", "/s/B"]);

  // The service is not blamed when it is the right to call it that has ended.
  await assent
    .as("admin")
    .connection.save({ name: "erp", baseUrl: service.url, allowed: { flows: [], designers: [] }, evenIfUsed: true });
  await expect(ann.lookup.rows({ table, q: "b" })).rejects.toMatchObject({ details: { cause: "notAllowed" } });
});
