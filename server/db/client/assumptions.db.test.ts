import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { pino } from "pino";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { emptyDatabase } from "../../../tests/support/database";
import { Adapter } from "./adapter";
import { Database } from "./database";
import { defaultTimeouts, poolSettings } from "./settings";

// What this folder takes for granted about Prisma and pg, beyond their documented interfaces. If one of these fails
// after an upgrade, its title names the file to mend.

const databaseUrl = await emptyDatabase();
const pool = new pg.Pool({ ...poolSettings(databaseUrl), max: 1 });
const database = new Database({ pool, timeouts: defaultTimeouts, log: pino({ level: "silent" }) });
afterAll(() => database.close());

test("database.ts assumes that Prisma passes on an isolation level, and names none unless it is asked to", async () => {
  const start = vi.spyOn(Adapter.prototype, "startTransaction");
  onTestFinished(() => start.mockRestore());

  await database.transaction(async () => {});
  await database.prisma.$transaction(async () => {});

  expect(start.mock.calls).toEqual([["READ COMMITTED"], [undefined]]);
});

test("adapter.ts assumes the words with which pg's pool says that it is full", async () => {
  const small = new pg.Pool({ connectionString: databaseUrl, max: 1 });
  const held = await small.connect();
  onTestFinished(() => small.end());
  small.options.connectionTimeoutMillis = 1;

  await expect(small.connect().finally(held.release)).rejects.toThrow(/^timeout exceeded when trying to connect$/);
});

describe("connection.ts assumes that", () => {
  test("Prisma's adapter sends through its pool's `query`, with one object", async () => {
    const lone = Object.assign(new pg.Pool(), { query: vi.fn(async () => ({ rowCount: 7 })) });
    const adapter = await new PrismaPg(lone).connect();

    expect(await adapter.executeRaw({ sql: "SELECT", args: [], argTypes: [] })).toBe(7);
    expect(lone.query.mock.calls).toEqual([[expect.objectContaining({ text: "SELECT" })]]);
  });

  test("pg writes to `client.connection.stream`, so that corking it makes BEGIN and a read one packet", async () => {
    const client = await pool.connect();
    const packets = vi.spyOn(client.connection.stream, "_writev");
    const lonePackets = vi.spyOn(client.connection.stream, "_write");
    client.release();

    const sent = await database.transaction(async (_, direct) => {
      await direct.read({ sql: "SELECT" });
      return packets.mock.calls.length + lonePackets.mock.calls.length;
    });

    expect(sent).toBe(1);
  });
});
