import pg from "pg";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyDatabase } from "../testing/database";
import { startWire } from "../testing/wire";
import { Doorbell } from "./doorbell";

test("a listener whose connection leads nowhere connects again, and says that it may have missed something", async () => {
  const wire = await startWire(await emptyDatabase());
  const pool = new pg.Pool({ connectionString: wire.url });
  const doorbell = new Doorbell(pool, pino({ level: "silent" }));
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "setTimeout", "clearTimeout"] });
  onTestFinished(async () => {
    vi.useRealTimers();
    await doorbell.close();
    await pool.end();
    wire.close();
  });
  const nextNews = () => new Promise((resolve) => doorbell.listen(resolve, new AbortController().signal));
  await nextNews();

  wire.silence();
  wire.mend();
  const missed = nextNews();
  vi.advanceTimersByTime(20_000);

  expect(await missed).toBeUndefined();
  doorbell.ring("hello");
  expect(await nextNews()).toEqual(["hello"]);
});
