import pg from "pg";
import { pino } from "pino";
import { test } from "vitest";
import { emptyDatabase } from "../../../tests/support/database";
import { startNetwork } from "../../../tests/support/network";
import { Database } from "./database";
import { NoConnection } from "./failures";
import { defaultTimeouts } from "./settings";

const databaseUrl = await emptyDatabase();

async function watched(timeouts, onTestFinished) {
  const network = await startNetwork(databaseUrl);
  const pool = new pg.Pool({ connectionString: network.url });
  const database = new Database({
    pool,
    timeouts: { ...defaultTimeouts, ...timeouts },
    log: pino({ level: "silent" }),
  });
  onTestFinished(() => database.close().then(network.close));
  await database.prisma.$executeRaw`SELECT`;
  return { prisma: database.prisma, network };
}

test.concurrent("a slow statement is left alone", async ({ expect, onTestFinished }) => {
  const { prisma } = await watched({}, onTestFinished);

  expect(await prisma.$executeRaw`SELECT pg_sleep(3)`).toBe(1);
});

test.concurrent("a connection that leads nowhere is cut, though new ones work", async ({ expect, onTestFinished }) => {
  const { prisma, network } = await watched({ transactionMs: 1 }, onTestFinished);
  network.silence();
  network.mend();

  await expect(prisma.$executeRaw`SELECT`).rejects.toThrow(NoConnection);
  expect(await prisma.$executeRaw`SELECT`).toBe(1);
});
