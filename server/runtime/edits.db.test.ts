import { describe, expect, test } from "vitest";
import { testAssent } from "../../tests/support/assent";
import { officeOf, people } from "../../tests/support/office";

const assent = await testAssent({ people });
const { directory, mail, connection, webhook, processSurrogate } = assent.as("admin");

const mailServer = { host: "smtp.example.com", port: 587, from: "a@example.com", siteUrl: "https://example.com" };
const calendar = { timeZone: "UTC", weekdays: [1], hours: [{ from: "09:00", to: "17:00" }] };

/** Each gives how to save, a record to begin from, and two changes to one of its values and one to another. */
const editors = {
  async person() {
    const read = async () => (await directory.people({ text: "zed" })).items[0];
    const save = (values) => directory.savePerson({ username: "zed", ...values }).then(read);
    const roles = [{ name: "finance", serves: [] }];
    return [save, { name: "Zed", roles: [] }, { name: "Zedd" }, { name: "Z" }, { roles }];
  },
  async department() {
    const read = async () => (await directory.departments()).find(({ name }) => name === "Lab");
    const save = (values) => directory.saveDepartment({ name: "Lab", ...values }).then(read);
    return [save, { heads: [], supervisors: [] }, { heads: ["ann"] }, { heads: ["bob"] }, { supervisors: ["cat"] }];
  },
  calendar: async () => [directory.saveCalendar, calendar, { weekdays: [2] }, { weekdays: [3] }, { timeZone: "CET" }],
  mail: async () => [mail.save, mailServer, { port: 25 }, { port: 465 }, { from: "b@example.com" }],
  async connection() {
    const save = (values) => connection.save({ name: "erp", ...values });
    const first = { baseUrl: "http://127.0.0.1/a", concurrency: 1 };
    return [save, first, { concurrency: 2 }, { concurrency: 3 }, { baseUrl: "http://127.0.0.1/b" }];
  },
  async webhook() {
    const first = { url: "http://127.0.0.1/a", enabled: true };
    const { id } = await webhook.create({ ...first, flows: ["none"] });
    const save = (values) => webhook.update({ id, ...values });
    return [save, first, { url: "http://127.0.0.1/b" }, { url: "http://127.0.0.1/c" }, { enabled: false }];
  },
  async "stand-in"() {
    const { id } = await processSurrogate.save({ holder: "dan", deputy: "ann" });
    const save = (values) => processSurrogate.update({ id, ...values });
    return [save, { deputy: "ann", enabled: true }, { deputy: "bob" }, { deputy: "cat" }, { enabled: false }];
  },
};

test.each(Object.keys(editors))("an editor of a %s keeps others' changes, and reports a conflict", async (kind) => {
  const [save, was, mine, rival, theirs] = await editors[kind]();
  await save(was);
  await save({ ...was, ...theirs });

  expect(await save({ ...was, ...mine, was })).toMatchObject({ ...mine, ...theirs });
  await expect(save({ ...was, ...rival, was })).rejects.toMatchObject({
    reason: "CHANGED_MEANWHILE",
    details: { present: mine },
  });
  expect(await save({ ...was, ...mine, was })).toMatchObject({ ...mine, ...theirs });
});

test("a department that was renamed is not created again under its old name", async () => {
  await directory.savePerson({ username: "eve", name: "Eve", departments: ["Export"] });
  await directory.renameDepartment({ name: "Export", to: "Overseas" });

  await directory.savePerson({ username: "eve", departments: ["Export"], roles: [{ name: "x", serves: ["Export"] }] });
  const stale = directory.saveDepartment({ name: "Export", heads: ["ann"], was: { heads: [] } });

  await expect(stale).rejects.toMatchObject({ reason: "REMOVED_MEANWHILE" });
  expect((await directory.departments()).map(({ name }) => name)).not.toContain("Export");
  expect((await directory.people({ text: "eve" })).items).toMatchObject([{ departments: ["Overseas"] }]);
});

describe("a stored secret is never dropped in silence", () => {
  test("the mail password stays for another port, and is asked for again wherever it could be learned", async () => {
    const settings = { ...mailServer, user: "assent" };
    await mail.save({ ...settings, password: "secret" });

    await mail.save({ ...settings, port: 465, security: "tls" });
    for (const change of [{ host: "other.example.com" }, { user: "other" }, { security: "none" }]) {
      await expect(mail.save({ ...settings, ...change })).rejects.toMatchObject({ reason: "MAIL_PASSWORD_NEEDED" });
    }

    expect(await mail.settings()).toMatchObject({ port: 465, hasPassword: true });
  });

  test("adding a connection with a name that is taken leaves the first as it was", async () => {
    const first = { name: "shop", baseUrl: "http://127.0.0.1/shop" };
    await connection.save({ ...first, headers: { Authorization: "secret" } });

    const second = connection.save({ ...first, headers: {}, isNew: true });

    await expect(second).rejects.toMatchObject({ reason: "CONNECTION_NAME_TAKEN" });
    expect(await connection.list()).toContainEqual(expect.objectContaining({ headerNames: ["Authorization"] }));
  });
});

test("a connection that a flow calls, if only to undo, is removed only when that is asked for", async () => {
  for (const name of ["pay", "refund"]) await connection.save({ name, baseUrl: "http://127.0.0.1/" });
  const command = { call: { connection: "pay", path: "/" }, undo: { connection: "refund", path: "/" } };
  await officeOf(assent).publish("start > command > end", { command }, { title: "Payment" });

  for (const name of ["pay", "refund"]) {
    expect(await connection.list()).toContainEqual(expect.objectContaining({ name, usedBy: ["Payment"] }));
    await expect(connection.remove({ name })).rejects.toMatchObject({ details: { flows: ["Payment"] } });
    expect(await connection.remove({ name, evenIfUsed: true })).toEqual({ name });
  }
});

test("a stand-in rule that is added twice is kept once", async () => {
  const rule = { holder: "olga", deputy: "ann", until: "2999-01-01" };

  expect(await processSurrogate.save(rule)).toEqual(await processSurrogate.save(rule));
  expect((await processSurrogate.page({ holder: "olga" })).total).toBe(1);
});
