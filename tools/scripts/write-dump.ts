import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { clientPrograms } from "../../server/db/postgres/client-programs";
import { withConnection } from "../../server/db/postgres/connection";
import { checkServer, migrate } from "../../server/db/postgres/migrate";
import { startThrowawayServer } from "../../server/db/postgres/throwaway-server";
import { packageRoot } from "../../server/machine/package-root";
import { fillWithSample } from "../../tests/upgrade/sample";

const file = `tests/upgrade/dumps/${version}.sql`;
/** Comments, blank lines, psql's own commands, and a setting that older servers lack. */
const needless = /^(--.*|\\.*|SET transaction_timeout.*|)\n/gm;

const { url, stop } = await startThrowawayServer();
try {
  await migrate(url);
  await fillWithSample(url);
  const major = await withConnection(url, checkServer);
  const run = await clientPrograms(url, major, { programsFolder: process.env.ASSENT_POSTGRES_BIN });
  const sql = await run("pg_dump", ["--no-owner", "--no-privileges", "--rows-per-insert=1000"]);
  const heading = `-- Sample data of Assent ${version}, written by "npm run dump". Every later release must open it.\n`;
  writeFileSync(join(packageRoot, file), heading + sql.replace(needless, ""));
  console.log(`Wrote ${file}`);
} finally {
  await stop();
}
