import { expect, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { officeOf, people } from "../../../../tests/support/office";
import { sketch } from "../../../../tests/support/sketch";

const assent = await testAssent({ people });
const { publish, start, decide } = officeOf(assent);
for (const username of ["olga", "zed"]) await assent.as("admin").directory.savePerson({ username, access: "designer" });

const draftOf = (name) => sketch("start > check > command > end", {}, { name });
const begin = (username, name) => assent.as(username).processDesign.rehearse({ content: draftOf(name) });

async function all(updates) {
  const read = [];
  for await (const update of await updates) read.push(update);
  return read;
}

test("an owner gets progress and then a report, with no transaction held meanwhile and nothing written", async () => {
  const flow = await publish("start > bob > end");
  const { id } = await decide("bob", await start(flow));
  const { pool } = assent.runtime;
  const lastWriter = async () => (await pool.query("SELECT max(xmin::text) FROM process_instance")).rows;
  const before = [await lastWriter(), await assent.runtime.db.job.count()];

  const updates = [];
  for await (const update of await begin("olga", flow)) {
    expect(pool.idleCount).toBe(pool.totalCount);
    updates.push(update);
  }

  expect(updates).toMatchObject([
    { stage: "people", done: 0, total: 7 },
    { stage: "past", done: 0, total: 1 },
    { stage: "done", report: { findings: [{ kind: "stuck", count: 6 }], past: { reroutes: [{ ids: [id] }] } } },
  ]);
  expect([await lastWriter(), await assent.runtime.db.job.count()]).toEqual(before);
});

test("only those who may edit the flow may rehearse it", async () => {
  const flow = await publish("start > bob > end");

  await expect(begin("ann", "brand-new")).rejects.toMatchObject({ reason: "ACCESS_DENIED" });
  await expect(begin("zed", flow)).rejects.toMatchObject({ reason: "NOT_FLOW_OWNER" });
  expect((await all(begin("zed", "brand-new"))).at(-1).stage).toBe("done");
});

test("a new owner is not shown the requests of versions that were not theirs", async () => {
  const name = await publish("start > bob > end");
  await start(name);
  await publish("start > bob > end", {}, { name, owners: { users: ["zed"] } });
  await start(name);

  expect((await all(begin("zed", name))).at(-1).report.past.compared).toBe(1);
  expect((await all(begin("admin", name))).at(-1).report.past.compared).toBe(2);
});

test("a draft that cannot run is refused with its problems", async () => {
  const content = { ...draftOf("broken"), edges: [] };
  await expect(assent.as("olga").processDesign.rehearse({ content })).rejects.toMatchObject({ reason: "INVALID_FLOW" });
});

test("two run at once, and one that is given up makes room", async () => {
  const running = [await begin("olga", "one"), await begin("zed", "two")];
  for (const updates of running) await updates.next();

  await expect(all(begin("admin", "three"))).rejects.toMatchObject({ reason: "TOO_MANY_REHEARSALS" });
  await running[0].return();
  expect((await all(begin("admin", "three"))).at(-1).stage).toBe("done");
  await running[1].return();
});
