import { readFileSync } from "node:fs";
import { afterEach, describe, expect, test } from "vitest";
import { signal } from "../support/signal";
import { connectionPerStatement, noRollback, processWideHandle } from "./sabotage";
import { purchase } from "./stage";
import { watchTables } from "./watch-tables";
import { createWorld } from "./world";

const world = await createWorld();
const { assent, outside, fresh } = world;
const manual = readFileSync(new URL("../../docs/transactions.md", import.meta.url), "utf8");
const quotes = manual.match(/(?<=`)(atomic|ownership|not idle): [^`]+/g);
const kindsOfRow = ["process_instance", "inbox_item", "copy", "purchase", "job", "idempotency_record"];
const failure = new Error("A failure on purpose");

afterEach(() => {
  world.midAction = () => {};
});

function start(businessKey = fresh("order")) {
  return assent.as("ann").processInstance.startAndExecute({ ...purchase, businessKey, idempotencyKey: businessKey });
}

async function isCommitted(businessKey) {
  return (await outside.query("SELECT FROM process_instance WHERE business_key = $1", [businessKey])).rowCount > 0;
}

async function tablesChangedBy(work) {
  const changedTables = await watchTables(outside);
  await work();
  return changedTables();
}

/** The message is the proof's red line. */
function check(holds, message) {
  if (!holds) throw new Error(message);
}

function checkNoRows(left, start) {
  const named = kindsOfRow.filter((table) => left.includes(table));
  check(named.length === 0, `atomic: ${start} left rows in ${named.join(", ")}`);
  expect(left).toEqual([]);
}

async function failingMidAction() {
  world.midAction = () => Promise.reject(failure);
  const left = await tablesChangedBy(() => expect(start()).rejects.toMatchObject({ cause: failure }));
  checkNoRows(left, "a start that failed half-way");
}

/** The idempotency record is an action's last write, so only a failure after the action can find it written. */
async function failingBeforeCommit() {
  const doomed = () => assent.transaction(() => start().then(() => Promise.reject(failure)));
  const left = await tablesChangedBy(() => expect(doomed()).rejects.toBe(failure));
  checkNoRows(left, "a start whose caller failed");
}

async function interleaving() {
  const [a, b] = [fresh("a"), fresh("b")];
  const aHasWritten = signal();
  const bIsDone = aHasWritten.then(() => start(b));
  world.midAction = async ({ request }) => {
    if (request.businessKey !== a) return;
    aHasWritten.fire();
    await bIsDone;
    throw failure;
  };

  await expect(start(a)).rejects.toMatchObject({ cause: failure });

  check(!(await isCommitted(a)), "ownership: A failed, and its request is there");
  check(await isCommitted(b), "ownership: B was told that it had succeeded, and A's rollback took its request");
}

async function nesting() {
  const inner = fresh("inner");
  world.midAction = async () => {
    world.midAction = () => {};
    await start(inner);
    throw failure;
  };

  const { sent } = await world.recording(() => expect(world.request()).rejects.toMatchObject({ cause: failure }));

  check(sent.filter(({ text }) => text === "BEGIN").length === 1, "ownership: a nested call sent its own BEGIN");
  check(!(await isCommitted(inner)), "ownership: a nested call's request outlived its caller's failure");
}

async function lookingBeforeCommit() {
  const businessKey = fresh("order");
  const seen = {};
  world.midAction = async ({ tx }) => {
    seen.inside = (await tx.processInstance.count({ where: { businessKey } })) > 0;
    seen.outside = await isCommitted(businessKey);
    throw failure;
  };

  await expect(start(businessKey)).rejects.toMatchObject({ cause: failure });

  check(seen.inside, "not idle: a transaction cannot see its own request");
  check(!seen.outside, "not idle: another connection sees the request before its commit");
  check(!(await isCommitted(businessKey)), "not idle: the request outlived its rollback");
}

test("the start that these proofs fail would write every kind of row", async () => {
  expect(await tablesChangedBy(start)).toEqual(expect.arrayContaining(kindsOfRow));
});

const proofs = [
  ["atomic: a failure in mid-action leaves no row", failingMidAction, noRollback],
  ["atomic: nor does a failure between the action and the commit", failingBeforeCommit, noRollback],
  ["ownership: A fails while B commits in the gap, and only B's rows stay", interleaving, processWideHandle],
  ["ownership: a nested call adds no BEGIN, and rolls back with its caller", nesting, noRollback],
  ["not idle: before the commit, only its own connection sees a write", lookingBeforeCommit, connectionPerStatement],
];

describe.each(proofs)("%s", (_, proof, sabotage) => {
  test("holds", () => proof());

  test(`goes red under ${sabotage.name}, with the line that the manual quotes`, async () => {
    const redLine = await world.tapping(sabotage(world), proof).catch(({ message }) => message);

    expect(quotes).toHaveLength(proofs.length);
    expect(redLine).toBe(quotes[proofs.findIndex(([, each]) => each === proof)]);
  });
});
