import pg from "pg";
import { afterAll, beforeEach, expect, test } from "vitest";
import { emptyDatabase } from "../tests/support/database";
import { callTableSql, idempotent } from "./service";

const pool = new pg.Pool({ connectionString: await emptyDatabase() });
await pool.query(`${callTableSql}; CREATE TABLE booking (id serial PRIMARY KEY, seat text)`);
afterAll(() => pool.end());

let afterWrite = async (_call) => {};
beforeEach(async () => {
  afterWrite = async () => {};
  await pool.query("TRUNCATE assent_call, booking RESTART IDENTITY");
});

const booking = idempotent(pool, {
  async process(call) {
    const { rows } = await call.db.query("INSERT INTO booking (seat) VALUES ($1) RETURNING id", [call.input.seat]);
    await afterWrite(call);
    return rows[0];
  },
  async revert(undo) {
    await undo.db.query("DELETE FROM booking WHERE id = $1", [undo.output.id]);
    await afterWrite(undo);
    return { hints: { freed: undo.input.seat, because: undo.cause.reason } };
  },
});

const book = (key, seat = "1A") => booking.process({ headers: { "idempotency-key": key }, body: { seat } });
const cancel = (key, undo = "undo") =>
  booking.revert({
    headers: { "idempotency-key": `${undo}-${key}`, "assent-undoes": key },
    body: { input: { seat: "1A" }, output: null, cause: { reason: "failed" }, hints: {} },
  });
const seats = async () => (await pool.query("SELECT seat FROM booking")).rows.map(({ seat }) => seat);

test("a duplicate gets the first reply and has no effect, whether or not its key is quoted", async () => {
  const first = await book("k");
  const again = await book('"k"');

  expect(first).toMatchObject({ status: 200, body: '{"id":1}' });
  const replayed = { "idempotent-replayed": "true", "assent-replay-age-ms": expect.stringMatching(/^\d+$/) };
  expect(again).toEqual({ ...first, headers: { ...first.headers, ...replayed } });
  expect(await seats()).toEqual(["1A"]);
});

test("a duplicate or an undo gets 409 while the call is in flight", async () => {
  let during = [];
  afterWrite = async () => {
    during = [await book("k"), await cancel("k")];
  };

  await book("k");

  expect(during.map(({ status }) => status)).toEqual([409, 409]);
  expect(await seats()).toEqual(["1A"]);
});

test("the same key with another body gets 422", async () => {
  await book("k");
  expect((await book("k", "2B")).status).toBe(422);
  expect(await seats()).toEqual(["1A"]);
});

test.each([undefined, "", "k".repeat(256), "a\0b"])("the key %j gets 400", async (key) => {
  expect((await book(key)).status).toBe(400);
  expect(await seats()).toEqual([]);
});

test("an undo that names no call gets 400", async () => {
  const reply = await booking.revert({ headers: { "idempotency-key": "u" }, body: {} });
  expect(reply).toMatchObject({ status: 400, body: expect.stringContaining("assent-undoes") });
});

test("a refusal drops the handler's writes and stands for every later copy", async () => {
  afterWrite = async ({ refuse }) => refuse("Declined", 402);
  const first = await book("k");
  afterWrite = async () => {};

  expect(first).toMatchObject({
    status: 402,
    headers: { "content-type": "application/problem+json", "assent-refused": "true" },
  });
  expect(await book("k")).toMatchObject({ status: 402, body: first.body });
  expect(await cancel("k")).toMatchObject({ status: 200, body: "null" });
  expect(await seats()).toEqual([]);
});

test.each([
  ["throws", () => Promise.reject(new Error("broken"))],
  ["swallows an SQL error", ({ db }) => db.query("SELECT 1/0").catch(() => {})],
  ["loses its connection", ({ db }) => db.query("SELECT pg_terminate_backend(pg_backend_pid())")],
  ["refuses with a status that Assent retries", async ({ refuse }) => refuse("Taken", 409)],
])("a handler that %s leaves nothing, and the retry runs", async (_, fault) => {
  afterWrite = fault;
  await expect(book("k")).rejects.toThrow();
  expect(await seats()).toEqual([]);

  afterWrite = async () => {};
  await expect.poll(async () => (await book("k")).status).toBe(200);
  expect(await seats()).toEqual(["1A"]);
});

test("a connection's loss is listened for from the moment that it leaves the pool", async () => {
  const listeners = new Promise((resolve) =>
    pool.once("acquire", (db) => queueMicrotask(() => resolve(db.listenerCount("error")))),
  );

  await book("k");

  expect(await listeners).toBe(1);
});

test("an undo is given the call's own output, and runs once", async () => {
  await book("k");
  let undos = 0;
  afterWrite = async () => void undos++;

  const [first, again] = [await cancel("k"), await cancel("k")];

  expect(JSON.parse(first.body)).toEqual({ hints: { freed: "1A", because: "failed" } });
  expect(again.body).toBe(first.body);
  expect(undos).toBe(1);
  expect(await seats()).toEqual([]);
});

test("an undo for a call that never came succeeds, and that call is refused when it does come", async () => {
  expect((await cancel("k")).status).toBe(200);
  expect((await book("k")).status).toBe(410);
  expect(await seats()).toEqual([]);
});

test("a call that has been undone is not replayed as a success, and its further undos still run", async () => {
  await book("k");
  await cancel("k");

  expect(await book("k")).toMatchObject({ status: 410, headers: { "idempotent-replayed": "true" } });
  expect(await seats()).toEqual([]);
  expect((await cancel("k", "second-undo")).body).toContain("freed");
});

test("a refused undo can be retried under its key", async () => {
  await book("k");
  afterWrite = async ({ refuse }) => refuse("The books are closed");
  expect((await cancel("k")).status).toBe(422);
  expect((await book("k")).status).toBe(200);
  expect(await seats()).toEqual(["1A"]);

  afterWrite = async () => {};
  expect((await cancel("k")).status).toBe(200);
  expect(await seats()).toEqual([]);
});

test("calls that race their own copies and undos leave nothing booked", async () => {
  const settled = async (send) => {
    while ((await send()).status === 409);
  };
  const keys = Array.from({ length: 30 }, (_, n) => `k${n}`);

  await Promise.all(
    keys.flatMap((key, n) =>
      (n % 2 ? [book, cancel, book] : [cancel, book, book]).map((send) => settled(() => send(key))),
    ),
  );

  expect(await seats()).toEqual([]);
});
