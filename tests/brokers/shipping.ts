import { expect, onTestFinished } from "vitest";
import { type Endpoint, idempotent } from "../../client/service";
import { openSchema } from "../../examples/host";
import { emptyDatabase } from "../support/database";

export const eventually = <Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> =>
  expect.poll(read, { timeout: 90_000, interval: 100 });

/** A service on the kit, with a database of its own. It refuses to ship to "nowhere". */
export async function shipping(): Promise<{ process: Endpoint; revert: Endpoint; parcels(): Promise<unknown[]> }> {
  const tables = "CREATE TABLE parcel (id serial, address text, recalled boolean DEFAULT false)";
  const pool = await openSchema(await emptyDatabase(), { schema: "shipping", tables });
  onTestFinished(() => pool.end());
  const endpoints = idempotent<{ id: number }>(pool, {
    async process({ db, input, refuse }) {
      const { to } = input as { to: string };
      if (to === "nowhere") refuse("We do not ship there.");
      return (await db.query("INSERT INTO parcel (address) VALUES ($1) RETURNING id", [to])).rows[0];
    },
    async revert({ db, output }) {
      await db.query("UPDATE parcel SET recalled = true WHERE id = $1", [output.id]);
    },
  });
  return { ...endpoints, parcels: async () => (await pool.query("SELECT address, recalled FROM parcel")).rows };
}

/** A command that goes through the connection `broker`. */
export function shipStep(destination: string, undoDestination = destination): { id: string } & Record<string, unknown> {
  return {
    id: "ship",
    type: "command",
    call: { connection: "broker", path: `/${destination}`, input: { to: "form.note" } },
    undo: { connection: "broker", path: `/${undoDestination}` },
    retry: { firstDelayMs: 100, maxDelayMs: 500 },
  };
}
