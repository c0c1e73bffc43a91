import pg from "pg";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyDatabase } from "../../tests/support/database";
import { startNetwork } from "../../tests/support/network";
import { PubSub } from "./pubsub";

test("a listener whose connection leads nowhere connects again, and says that it may have missed something", async () => {
  const network = await startNetwork(await emptyDatabase());
  const pool = new pg.Pool({ connectionString: network.url });
  const pubsub = new PubSub(pool, pino({ level: "silent" }));
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "setTimeout", "clearTimeout"] });
  onTestFinished(async () => {
    vi.useRealTimers();
    await pubsub.close();
    await pool.end();
    network.close();
  });
  const nextNews = () => new Promise((resolve) => pubsub.subscribe(resolve, new AbortController().signal));
  await nextNews();

  network.silence();
  network.mend();
  const missed = nextNews();
  vi.advanceTimersByTime(20_000);

  expect(await missed).toBeUndefined();
  pubsub.publish("hello");
  expect(await nextNews()).toEqual(["hello"]);
});
