import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { withConnection } from "../../server/db/postgres/connection";
import { migrate } from "../../server/db/postgres/migrate";
import { emptyDatabase } from "../support/database";
import { finishSample } from "./finish-sample";

const folder = join(import.meta.dirname, "dumps");
const dumps = readdirSync(folder);

test('this release has a dump, which "npm run dump" writes', () => {
  expect(dumps).toContain(`${version}.sql`);
});

test.each(dumps)("the requests left open in %s can be finished", async (name) => {
  const url = await emptyDatabase();
  await withConnection(url, (client) => client.query(readFileSync(join(folder, name), "utf8")));

  await migrate(url);

  await finishSample(url);
});
