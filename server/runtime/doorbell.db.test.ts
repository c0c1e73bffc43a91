import pg from "pg";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyDatabase } from "../testing/database";
import { startNetwork } from "../testing/network";
import { Doorbell } from "./doorbell";

test("a listener whose connection leads nowhere connects again, and says that it may have missed something", async () => {
  const network = await startNetwork(await emptyDatabase());
  const pool = new pg.Pool({ connectionString: network.url });
  const doorbell = new Doorbell(pool, pino({ level: "silent" }));
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "setTimeout", "clearTimeout"] });
  onTestFinished(async () => {
    vi.useRealTimers();
    await doorbell.close();
    await pool.end();
    network.close();
  });
  const nextNews = () => new Promise((resolve) => doorbell.listen(resolve, new AbortController().signal));
  await nextNews();

  network.silence();
  network.mend();
  const missed = nextNews();
  vi.advanceTimersByTime(20_000);

  expect(await missed).toBeUndefined();
  doorbell.ring("hello");
  expect(await nextNews()).toEqual(["hello"]);
});
