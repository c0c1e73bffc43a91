import { describe, expect, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { approvedBy, decide, holdersOf, staff } from "../../../../tests/support/company";
import { sketch } from "../../../../tests/support/sketch";

const day = 24 * 3_600_000;

async function company(steps = { a: approvedBy("lee") }) {
  const clock = { now: Date.now() };
  const assent = await testAssent({
    people: staff("ann lee bo cy fay", { lee: { manager: "bo" } }),
    now: () => clock.now,
  });
  const admin = assent.as("admin");
  const deploy = (nodes, name = "sketch") =>
    admin.processDefine.deploy({ content: sketch(`start > ${Object.keys(nodes).join(" > ")} > end`, nodes, { name }) });
  await deploy(steps);
  return {
    assent,
    admin,
    deploy,
    start: (flow = "sketch") => assent.as("ann").processInstance.startAndExecute({ flow }),
    holders: (request) => holdersOf(assent, request),
    inDays: (days) => new Date(clock.now + days * day).toISOString(),
    async pass(ms) {
      clock.now += ms;
      await assent.worker.runDue(clock.now);
    },
  };
}

describe("deactivating someone", () => {
  test("hard case 8: the task goes to the step's fallback, with a note", async () => {
    const { assent, admin, start, holders } = await company({
      a: { ...approvedBy("lee"), whenEmpty: approvedBy("fay").approvers },
    });
    const request = await start();

    const result = await admin.directory.deactivate({ username: "LEE", reason: "Left" });

    expect(result).toEqual({ handedOver: 1, stuck: 0, flows: [{ name: "sketch", title: "Sketch" }] });
    expect(await holders(request)).toEqual(["fay"]);
    expect((await assent.as("fay").processTask.todoList()).total).toBe(1);
    const { timeline } = await assent.as("ann").processInstance.detail({ id: request.id });
    expect(JSON.stringify(timeline.find(({ type }) => type === "TaskHandedOn"))).toMatch(/LEE.*FAY|FAY.*LEE/);
    expect((await decide(assent, "fay", request)).state).toBe("completed");
  });

  test("hard case 21: replacing a leaver in the flow leaves past records as they were", async () => {
    const { assent, admin, deploy, start, holders, pass } = await company();
    const { id } = await start();
    await decide(assent, "lee", { id }, { comment: "Fine by me" });
    const { timeline } = await admin.processInstance.detail({ id });
    expect(JSON.stringify(timeline)).toContain("LEE");

    await pass(day);
    await admin.directory.savePerson({ username: "lee", name: "Former employee", active: false });
    await deploy({ a: approvedBy("cy") });

    expect((await admin.processInstance.detail({ id })).timeline).toEqual(timeline);
    expect(await holders(await start())).toEqual(["cy"]);
    expect((await admin.directory.deactivate({ username: "lee" })).flows).toEqual([]);
  });

  test("gives a successor their work, also where their turn has not come", async () => {
    const { assent, admin, start, holders } = await company({ a: { ...approvedBy("cy", "lee"), mode: "inTurn" } });
    const [queued, held] = [await start(), await start()];
    await decide(assent, "cy", held);

    expect(await admin.directory.deactivate({ username: "lee", successor: "Fay" })).toMatchObject({ handedOver: 2 });

    await decide(assent, "cy", queued);
    expect([await holders(queued), await holders(held)]).toEqual([["fay"], ["fay"]]);
  });

  test("hands work on when an import does it, on a suspended request too", async () => {
    const { admin, start, holders } = await company();
    const { id } = await start();
    await admin.processInstance.suspend({ id, reason: "Audit" });

    expect(await admin.directory.import({ users: [{ username: "lee", active: false }] })).toMatchObject({
      deactivated: 1,
      handedOver: 1,
    });

    await admin.processInstance.resume({ id, reason: "Done" });
    expect(await holders({ id })).toEqual(["bo"]);
  });

  test("hands on their say in cancelling a completed request", async () => {
    const { assent, admin, start, holders } = await company();
    await admin.processDefine.deploy({
      content: sketch("start > a > end", { a: approvedBy("lee") }, { cancelWithinDays: 7 }),
    });
    const { id } = await decide(assent, "lee", await start());
    await assent.as("ann").processInstance.requestCancellation({ id });

    await admin.directory.deactivate({ username: "lee" });

    expect(await holders({ id })).toEqual(["bo"]);
  });

  test.each([
    [
      "a successor is named later",
      "fay",
      ({ directory }) => directory.deactivate({ username: "cy", successor: "fay" }),
    ],
    ["they come back", "cy", ({ directory }) => directory.savePerson({ username: "cy", active: true })],
  ])("raises an incident if nobody can take over, until %s", async (_, holder, mend) => {
    const { admin, start } = await company({ a: approvedBy("cy") });
    const { id } = await start();
    await admin.directory.deactivate({ username: "cy" });
    expect((await admin.processInstance.detail({ id })).incidents).toMatchObject([{ reason: "NO_APPROVER" }]);

    await mend(admin);

    expect(await admin.processInstance.detail({ id })).toMatchObject({
      incidents: [],
      openTasks: [{ actors: [holder] }],
    });
  });

  test("the deactivation race: a task assigned meanwhile follows with the next sweep", async () => {
    const { assent, admin, holders, pass } = await company();
    const [started, deactivated] = [signal(), signal()];
    const racing = assent.transaction(async ({ as }) => {
      const request = await as("ann").processInstance.startAndExecute({ flow: "sketch" });
      started.resolve();
      await deactivated.promise;
      return request;
    });
    await started.promise;
    expect(await admin.directory.deactivate({ username: "lee", successor: "fay" })).toMatchObject({ handedOver: 0 });
    // The start is still uncommitted when the first sweep looks.
    await pass(0);
    deactivated.resolve();
    const request = await racing;
    expect(await holders(request)).toEqual(["lee"]);

    await pass(2_000);

    expect(await holders(request)).toEqual(["fay"]);
    await pass(8_000);
    await pass(60_000);
    expect(await assent.runtime.db.job.count({ where: { kind: "restaff" } })).toBe(0);
  });

  test("refuses a successor who could not take over, and the last administrator", async () => {
    const { admin } = await company();
    await admin.directory.deactivate({ username: "cy" });
    for (const [username, successor, reason] of [
      ["lee", "lee", "BAD_SUCCESSOR"],
      ["lee", "cy", "PERSON_DEACTIVATED"],
      ["lee", "ghost", "PERSON_NOT_FOUND"],
      ["admin", "lee", "LAST_ADMINISTRATOR"],
    ]) {
      await expect(admin.directory.deactivate({ username, successor })).rejects.toMatchObject({ reason });
    }
  });
});

describe("a stand-in", () => {
  test("shares open and new tasks until the rule is changed or removed", async () => {
    const { assent, start, holders } = await company();
    const { processSurrogate } = assent.as("lee");
    const earlier = await start();

    const { id } = await processSurrogate.save({ deputy: "Cy" });
    expect([await holders(earlier), await holders(await start())]).toEqual([
      ["cy", "lee"],
      ["cy", "lee"],
    ]);

    await processSurrogate.update({ id, deputy: "fay" });
    expect(await holders(earlier)).toEqual(["fay", "lee"]);

    await processSurrogate.remove({ id });
    expect(await holders(earlier)).toEqual(["lee"]);
  });

  test("comes and goes with its window, on its flows only", async () => {
    const { assent, deploy, start, holders, inDays, pass } = await company();
    await deploy({ a: approvedBy("lee") }, "other");
    const [request, other] = [await start(), await start("other")];

    await assent
      .as("lee")
      .processSurrogate.save({ deputy: "cy", flows: ["sketch"], from: inDays(1), until: inDays(2) });
    // Lets the sweeps that follow the save run out, so that only the window's own jobs are left.
    for (let round = 0; round < 4; round++) await pass(0);
    expect(await holders(request)).toEqual(["lee"]);

    await pass(day);
    expect([await holders(request), await holders(other)]).toEqual([["cy", "lee"], ["lee"]]);
    for (let round = 0; round < 3; round++) await pass(0);

    await pass(day);
    expect(await holders(request)).toEqual(["lee"]);
  });

  test("loses the task on being deactivated", async () => {
    const { assent, admin, start, holders } = await company();
    await assent.as("lee").processSurrogate.save({ deputy: "cy" });
    const request = await start();
    await admin.directory.deactivate({ username: "cy" });
    expect(await holders(request)).toEqual(["lee"]);
  });

  test("given dates, covers those whole days in the calendar's time zone", async () => {
    const { assent, admin } = await company();
    await admin.directory.saveCalendar({ ...(await admin.directory.calendar()), timeZone: "Asia/Shanghai" });
    expect(
      await assent.as("lee").processSurrogate.save({ deputy: "cy", from: "2100-03-02", until: "2100-03-02" }),
    ).toMatchObject({
      from: "2100-03-01T16:00:00.000Z",
      until: "2100-03-02T16:00:00.000Z",
    });
  });

  test("hard case 10: two people cannot stand in for each other on the same days and flows", async () => {
    const { assent, deploy, inDays } = await company();
    await deploy({ a: approvedBy("lee") }, "other");
    await assent
      .as("lee")
      .processSurrogate.save({ deputy: "cy", flows: ["sketch"], from: inDays(1), until: inDays(3) });
    const { processSurrogate } = assent.as("cy");
    const refusal = { reason: "MUTUAL_STAND_IN", message: expect.stringContaining('"cy" already stands in for "lee"') };

    await expect(processSurrogate.save({ deputy: "lee", from: inDays(2) })).rejects.toMatchObject(refusal);

    await processSurrogate.save({ deputy: "lee", flows: ["other"] });
    const { id } = await processSurrogate.save({ deputy: "lee", from: inDays(3) });
    await expect(processSurrogate.update({ id, deputy: "lee" })).rejects.toMatchObject(refusal);
  });

  test("hard case 10 in a race: one of the two rules is refused", async () => {
    const { assent } = await company();
    for (let round = 0; round < 10; round++) {
      const results = await Promise.allSettled([
        assent.as("lee").processSurrogate.save({ deputy: "cy" }),
        assent.as("cy").processSurrogate.save({ deputy: "lee" }),
      ]);
      expect(results.flatMap(({ reason }) => reason?.reason ?? [])).toEqual(["MUTUAL_STAND_IN"]);
      await assent.runtime.db.standIn.deleteMany();
    }
  });

  test("is refused for oneself, a stranger, an unknown flow or a window that is over", async () => {
    const { assent, inDays } = await company();
    for (const [terms, reason] of [
      [{ deputy: "LEE" }, "BAD_STAND_IN"],
      [{ deputy: "ghost" }, "PERSON_NOT_FOUND"],
      [{ deputy: "cy", flows: ["typo"] }, "BAD_STAND_IN"],
      [{ deputy: "cy", until: inDays(-1) }, "BAD_STAND_IN"],
      [{ deputy: "cy", from: inDays(2), until: inDays(1) }, "BAD_STAND_IN"],
    ]) {
      await expect(assent.as("lee").processSurrogate.save(terms)).rejects.toMatchObject({ reason });
    }
  });

  test("is managed by its holder or an administrator, and seen by its deputy", async () => {
    const { assent, admin } = await company();
    const { id } = await admin.processSurrogate.save({ holder: "lee", deputy: "cy" });
    const [holder, deputy, stranger] = ["lee", "cy", "fay"].map((username) => assent.as(username).processSurrogate);

    for (const page of [holder.page(), deputy.page(), admin.processSurrogate.page({ holder: "LEE" })]) {
      expect((await page).items).toMatchObject([{ id, holderName: "LEE", deputyName: "CY" }]);
    }
    expect(await deputy.detail({ id })).toMatchObject({ holder: "lee" });
    expect((await stranger.page()).total).toBe(0);
    await expect(stranger.detail({ id })).rejects.toMatchObject({ reason: "STAND_IN_NOT_FOUND" });
    for (const call of [
      () => deputy.update({ id, deputy: "cy" }),
      () => deputy.remove({ id }),
      () => stranger.save({ holder: "lee", deputy: "fay" }),
      () => stranger.page({ holder: "lee" }),
    ]) {
      await expect(call()).rejects.toMatchObject({ reason: "NOT_YOUR_STAND_IN" });
    }
  });
});

function signal() {
  let resolve = () => {};
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
