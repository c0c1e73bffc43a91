import { beforeEach, expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { holdersOf, officeOf, people, taskOf } from "../../../tests/support/office";

let ran = [];
let rule = async (_) => {};
const noting = (name) => (context) => ran.push(`${name} ${context.phase} ${context.node}`);
const interceptors = {
  all: { everywhere: ["after"], run: noting("all") },
  ofFlow: { run: noting("flow") },
  ofNode: { run: noting("node") },
  rule: { run: (context) => rule(context) },
};
const assent = await testAssent({ people, config: { interceptors } });
const { db } = assent.runtime;
const { publish, start, decide } = officeOf(assent);
const form = [{ key: "amount", label: "Amount", type: "number" }];
const ruled = await publish(
  "start > bob > cat > end",
  { bob: { interceptors: { after: ["rule"] } } },
  { form, batch: true },
);
await db.$executeRaw`CREATE TABLE booking (request bigint REFERENCES process_instance)`;

beforeEach(async () => {
  rule = async () => {};
  await db.$executeRaw`TRUNCATE booking`;
});

const book = ({ tx, request }) => tx.$executeRaw`INSERT INTO booking VALUES (${request.id}::bigint)`;
const bookings = async () => (await db.$queryRaw`SELECT request::text FROM booking`).map(({ request }) => request);
const reread = ({ id }) => assent.as("ann").processInstance.detail({ id });

test("they run for all flows, then for the flow, then for the node", async () => {
  const flow = await publish(
    "start > bob > cat > end",
    { bob: { interceptors: { after: ["ofNode", "ofFlow"] } }, cat: { interceptors: { before: ["ofNode"] } } },
    { interceptors: { after: ["ofFlow"] } },
  );
  const request = await start(flow);
  ran = [];

  await decide("bob", request);

  expect(ran).toEqual(["all after bob", "flow after bob", "node after bob", "node before cat"]);
});

test("one gets the request as it will be saved, and cannot change it by hand", async () => {
  let given = {};
  rule = async (context) => {
    given = structuredClone({ request: context.request, actor: context.actor });
    context.request.form.amount = 0;
    await book(context);
  };

  const request = await decide("bob", await start(ruled, { amount: 5 }));

  expect(given).toMatchObject({
    actor: "bob",
    request: { ...request, flow: ruled, starter: "ann", form: { amount: 5 } },
  });
  expect((await reread(request)).form).toEqual({ amount: 5 });
  expect(await bookings()).toEqual([request.id]);
});

test.each([
  [
    "a refusal reaches the person",
    ({ refuse }) => refuse("Over budget."),
    { reason: "REFUSED_BY_RULE", message: "Over budget." },
  ],
  [
    "any other error tells them nothing",
    () => Promise.reject(new Error("password=hunter2")),
    { reason: "INTERNAL_ERROR", message: expect.not.stringContaining("hunter2") },
  ],
  [
    "an SQL error that it swallows is still a failure",
    ({ tx }) => tx.$executeRaw`SELECT 1 / 0`.catch(() => {}),
    { reason: "INTERNAL_ERROR" },
  ],
])("%s, and voids the action", async (_, fail, error) => {
  const request = await start(ruled);
  rule = async (context) => {
    await book(context);
    await fail(context);
  };

  await expect(decide("bob", request)).rejects.toMatchObject(error);

  expect(holdersOf(await reread(request))).toEqual(["bob"]);
  expect(await bookings()).toEqual([]);
});

async function agreeToThree(failOnSecond) {
  const requests = [await start(ruled), await start(ruled), await start(ruled)];
  rule = async (context) => {
    await book(context);
    if (context.request.id === requests[1].id) failOnSecond(context);
  };
  const tasks = requests.map((request) => ({ taskId: taskOf("bob", request), submitType: "AGREE" }));
  const reply = await assent
    .as("bob")
    .processTask.executeMany({ tasks })
    .catch((error) => error);
  return {
    reply,
    holders: (await Promise.all(requests.map(reread))).flatMap(holdersOf),
    booked: (await bookings()).length,
  };
}

test("in a batch, a refused item leaves nothing and the others go through", async () => {
  expect(await agreeToThree(({ refuse }) => refuse("Not this one."))).toMatchObject({
    reply: [{ ok: true }, { ok: false, reason: "REFUSED_BY_RULE", message: "Not this one." }, { ok: true }],
    holders: ["cat", "bob", "cat"],
    booked: 2,
  });
});

test("in a batch, any other failure undoes every item", async () => {
  expect(await agreeToThree(() => JSON.parse("{"))).toMatchObject({
    reply: { reason: "INTERNAL_ERROR" },
    holders: ["bob", "bob", "bob"],
    booked: 0,
  });
});

test("a rule that has gone from the configuration stops the flows that name it", async () => {
  interceptors.fleeting = { run() {} };
  const flow = await publish("start > bob > end", { bob: { interceptors: { before: ["fleeting"] } } });
  delete interceptors.fleeting;

  await expect(start(flow)).rejects.toMatchObject({ reason: "INTERNAL_ERROR" });
});
