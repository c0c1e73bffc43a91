import { describe, expect, onTestFinished, test } from "vitest";
import { withConnection } from "../../server/db/postgres/connection";
import { createAssent } from "../../server/host/assent";
import { signal } from "../support/signal";
import { passOn, tappedPool } from "../support/tapped-pool";
import { purchase } from "./stage";
import { watchTables } from "./watch-tables";
import { createWorld } from "./world";

const world = await createWorld();
const { databaseUrl, outside, fresh } = world;

const retryable = (reason) => ({ code: "SERVICE_UNAVAILABLE", reason });

/** Another process on the world's database, with the same extensions. */
function another(options) {
  const { secret, config, log } = world.assent.runtime;
  const other = createAssent({ databaseUrl, secret, config, log, ...options });
  onTestFinished(() => {
    world.midAction = () => {};
    return other.close();
  });
  return other;
}

/** A start that can be sent any number of times, always with one key. */
function order(assent) {
  const businessKey = fresh("order");
  const input = { ...purchase, businessKey, idempotencyKey: businessKey };
  return {
    send: (through = assent) => through.as("ann").processInstance.startAndExecute(input),
    async requests() {
      const { rows } = await outside.query("SELECT id FROM process_instance WHERE business_key = $1", [businessKey]);
      return rows;
    },
  };
}

async function backends(condition) {
  const text = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
                AND backend_type = 'client backend' AND ${condition}`;
  return (await outside.query(text)).rowCount;
}

describe("a transaction that runs out of time commits nothing, and can be tried again", () => {
  const caught = (work) => (context) => work(context).catch(() => {});
  const sleep =
    (seconds) =>
    ({ tx }) =>
      tx.$executeRaw`SELECT pg_sleep(${seconds})`;
  const writeUntilRefused = async ({ tx }) => {
    for (;;) await tx.$executeRaw`INSERT INTO version_counter SELECT ${fresh("late")}, 1 FROM pg_sleep(0.1)`;
  };

  test.each([
    ["a statement that never ends", sleep(3_600)],
    ["such a statement, whose error an interceptor catches", caught(sleep(3_600))],
    ["a write that is under way when the time is up", writeUntilRefused],
    ["such a write, whose error an interceptor catches", caught(writeUntilRefused)],
    ["an interceptor that never returns", () => new Promise(() => {})],
  ])("%s", async (_, slowWork) => {
    const hasty = another({ timeouts: { transactionMs: 500 } });
    const { send, requests } = order(hasty);
    const changedTables = await watchTables(outside);
    world.midAction = slowWork;

    await expect(send()).rejects.toMatchObject(retryable("TRANSACTION_TIMED_OUT"));

    await expect.poll(() => backends("state <> 'idle'"), { timeout: 10_000 }).toBe(0);
    expect(await changedTables()).toEqual([]);
    world.midAction = () => {};
    const { id } = await send(world.assent);
    expect(await requests()).toEqual([{ id }]);
  });
});

test("an application's code that runs on past the time-out commits nothing, even through `assent.as`", async () => {
  const hasty = another({ timeouts: { transactionMs: 1_000 } });
  const { send, requests } = order(hasty);
  const timedOut = signal();
  const secondHalf = signal();

  const outcome = hasty.transaction(async () => {
    await timedOut;
    secondHalf.fire(send());
  });

  await expect(outcome).rejects.toMatchObject({ reason: "TRANSACTION_TIMED_OUT" });
  timedOut.fire();
  await expect(secondHalf).rejects.toMatchObject({ reason: "TRANSACTION_ENDED" });
  expect(await requests()).toEqual([]);
});

test("a COMMIT that is still under way when the time is up is reported as the success that it is", async () => {
  const { pool, tapping } = tappedPool(databaseUrl);
  const { send, requests } = order(another({ pool, timeouts: { transactionMs: 1_500 } }));
  async function slowCommit(statement) {
    if (statement.text === "COMMIT") await statement.line.send("SELECT pg_sleep(1.5)");
    return passOn(statement);
  }
  await world.heard();

  const { id } = await tapping(slowCommit, send);

  expect(await requests()).toEqual([{ id }]);
  expect(await world.heard()).toContainEqual(expect.objectContaining({ type: "RequestStarted", instanceId: id }));
});

describe("a full pool", () => {
  test("a connection that comes too late goes back with no transaction open", async () => {
    const { pool } = tappedPool(databaseUrl);
    const hasty = another({ pool, timeouts: { connectMs: 200 } });
    const turnedAway = signal();
    const released = new Promise((resolve) => pool.once("release", resolve));

    const connect = pool.connect.bind(pool);
    pool.connect = () => turnedAway.then(() => connect());

    await expect(hasty.as("ann").me()).rejects.toMatchObject(retryable("DATABASE_BUSY"));
    turnedAway.fire();
    await released;

    expect(await backends("state = 'idle in transaction'")).toBe(0);
  });

  test("turns a call away with a retryable error, while those that hold it go on to finish", async () => {
    const small = another({ poolSize: 2, timeouts: { connectMs: 1_000 } });
    const holding = [signal(), signal()];
    const released = signal();
    const holders = holding.map((held) =>
      small.transaction(async () => {
        held.fire();
        await released;
        return order(small).send();
      }),
    );
    await Promise.all(holding);
    const { send, requests } = order(small);

    // Nothing is released until this has answered, so waiting for a connection would hang the test.
    await expect(send()).rejects.toMatchObject(retryable(expect.stringMatching(/^DATABASE_/)));

    released.fire();
    expect(await Promise.all(holders)).toMatchObject([{ state: "running" }, { state: "running" }]);
    const { id } = await send();
    expect(await requests()).toEqual([{ id }]);
  });

  test("never deadlocks: no call needs a second connection, even to nest or to fill a cold cache", async () => {
    const small = another({ poolSize: 2, timeouts: { connectMs: 30_000 } });
    await world.admin.directory.savePerson({ username: fresh("person"), name: "New" });
    world.midAction = () => small.as("bob").processTask.todoList({ limit: 1 });
    const orders = Array.from({ length: 6 }, () => order(small));

    const replies = await Promise.all([...orders, ...orders].map(({ send }) => send()));

    expect(new Set(replies.map(({ id }) => id)).size).toBe(orders.length);
  });
});

describe("a connection lost at commit, and a retry with the same key, give one effect", () => {
  function lose(statement) {
    statement.line.cut();
    return passOn(statement);
  }

  /** The network fails at the first COMMIT, once `first` is done, and stays down for the rest of the call. */
  function outageAtCommit(first) {
    let down = false;
    return async (statement) => {
      if (!down && statement.text === "COMMIT") {
        down = true;
        await first(statement);
      }
      return down ? lose(statement) : passOn(statement);
    };
  }

  async function sendInto(outage) {
    const sent = order(world.assent);
    await world.heard();
    await expect(world.tapping(outage, sent.send)).rejects.toMatchObject(retryable("DATABASE_UNAVAILABLE"));
    expect(await world.heard()).toEqual([]);
    return sent;
  }

  async function expectOneEffect({ requests }, { id }) {
    expect(await requests()).toEqual([{ id }]);
    const durable = await outside.query(
      "SELECT FROM job WHERE kind = 'listener' AND payload -> 'events' -> 0 ->> 'instanceId' = $1",
      [id],
    );
    expect(durable.rowCount).toBe(1);
  }

  test("before the server has committed", async () => {
    const sent = await sendInto(outageAtCommit(() => {}));
    expect(await sent.requests()).toEqual([]);

    await expectOneEffect(sent, await sent.send());
  });

  test("after the server has committed", async () => {
    const sent = await sendInto(outageAtCommit(passOn));
    expect(await sent.requests()).toHaveLength(1);

    await expectOneEffect(sent, await sent.send());
  });

  test("while the server is still committing when the retry comes", async () => {
    await outside.query(`
      CREATE FUNCTION stall() RETURNS trigger AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END' LANGUAGE plpgsql;
      CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON idempotency_record INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION stall()`);
    const blocked = (count) => expect.poll(() => backends("wait_event_type = 'Lock'"), { timeout: 5_000 }).toBe(count);

    const { sent, retry } = await withConnection(databaseUrl, async (gate) => {
      await gate.query("SELECT pg_advisory_lock(1)");
      const sent = await sendInto(
        outageAtCommit((commit) => {
          passOn(commit).catch(() => {});
          return blocked(1);
        }),
      );
      const retry = sent.send();
      await blocked(2);
      return { sent, retry };
    });

    await expectOneEffect(sent, await retry);
  });

  test("if only that connection is lost, the call finds its own reply and needs no retry", async () => {
    const sent = order(world.assent);
    const outage = outageAtCommit(passOn);
    let doomed = null;
    const onOneLine = (statement) => {
      doomed ??= statement.line;
      return statement.line === doomed ? outage(statement) : passOn(statement);
    };

    await expectOneEffect(sent, await world.tapping(onOneLine, sent.send));
  });
});
