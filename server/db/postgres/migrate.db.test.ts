import { expect, test } from "vitest";
import { emptyDatabase } from "../../../tests/support/database";
import { signal } from "../../../tests/support/signal";
import { withConnection } from "./connection";
import { migrate, withSchemaLock } from "./migrate";

const first = { name: "0001_first", sql: "CREATE TABLE first (id int)" };
const second = { name: "0002_second", sql: "CREATE TABLE second (id int)" };

test("starts that race apply each migration once", async () => {
  const url = await emptyDatabase();

  const applied = await Promise.all([1, 2, 3, 4].map(() => migrate(url, [first, second])));

  expect(applied.flat().sort()).toEqual(["0001_first", "0002_second"]);
});

test("a start that falls silent in its turn loses its locks", async () => {
  const url = await emptyDatabase();
  const [holding, over] = [signal(), signal()];
  const silent = withConnection(url, (client) => withSchemaLock(client, () => Promise.all([holding.fire(), over])));
  await holding;

  expect(await migrate(url, [first])).toEqual(["0001_first"]);

  over.fire();
  await expect(silent).rejects.toThrow();
});

test("a migration that fails leaves nothing, and can be tried again", async () => {
  const url = await emptyDatabase();

  await expect(migrate(url, [first, { ...second, sql: `${second.sql}; SELECT 1 / 0` }])).rejects.toThrow(
    "Migration 0002_second failed and changed nothing: division by zero.",
  );
  expect(await migrate(url, [first, second])).toEqual(["0002_second"]);
});

test("an older Assent refuses a newer database", async () => {
  const url = await emptyDatabase();
  await migrate(url, [first, second]);

  await expect(migrate(url, [first])).rejects.toThrow("migrated by a newer Assent (it has 0002_second)");
});

test("a migration that was edited after it ran is refused", async () => {
  const url = await emptyDatabase();
  await migrate(url, [first]);

  await expect(migrate(url, [{ ...first, sql: second.sql }])).rejects.toThrow("0001_first has changed");
});

test("a database that cannot hold every language is refused", async () => {
  const url = await emptyDatabase();
  await withConnection(url, (client) =>
    client.query("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'"),
  );

  await expect(migrate(new URL("/latin", url).href)).rejects.toThrow("encoding UTF8, not LATIN1");
});
