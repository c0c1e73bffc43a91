import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { ProgramOptions } from "../../db/postgres/client-programs";
import { withConnection } from "../../db/postgres/connection";
import { migrate } from "../../db/postgres/migrate";
import { SetupError } from "../../machine/setup-error";
import { backUp } from "../backup/back-up";
import { restore } from "../backup/restore";
import { shareDatabase } from "../process/database";
import { runToEnd } from "../process/lifetime";
import { secretAtHand } from "../process/secret";
import type { Settings } from "../process/settings";
import { markAsStaging } from "../process/staging";
import type { Invocation, Result } from "./command";
import { localTarget, noDatabase } from "./target";

export async function backUpDatabase({ operands: [given = ""], settings }: Invocation): Promise<Result> {
  if (!localTarget(settings)) noDatabase(settings);
  const file = resolve(given);
  const { result: leftOut, secret } = await onDatabase(settings, (url, options) => backUp(url, file, options));
  const where = secret ?? 'ASSENT_SECRET, or the file "secret" in the data folder, of a process that runs on it';
  const omission =
    leftOut.length > 0 ? `Left out the schemas that this role has no rights in: ${leftOut.join(", ")}.\n` : "";
  return {
    json: { file, secret, leftOut },
    text: `Wrote ${file}\n${omission}A restore also needs the installation's secret. Keep a copy of ${where}.`,
  };
}

export async function restoreDatabase({ operands: [given = ""], settings }: Invocation): Promise<Result> {
  const file = resolve(given);
  if (!existsSync(file)) throw new SetupError(`There is no file ${file}.`);
  const { result, secret } = await onDatabase(settings, async (url, options) => {
    const takenAt = await restore(url, file, options);
    if (settings.ASSENT_STAGING) {
      // Migrate first, since an older backup lacks the table that marks a database as a staging copy.
      await migrate(url);
      await withConnection(url, markAsStaging);
    }
    const numbered = "SELECT FROM process_define WHERE content ->> 'number' IS NOT NULL LIMIT 1";
    return { takenAt, hasNumbers: (await withConnection(url, (client) => client.query(numbered))).rowCount === 1 };
  });
  const { takenAt, hasNumbers } = result;
  const numbers = hasNumbers
    ? "\nFlows with their own numbers skip ahead until you set the next one on the Numbers page."
    : "";
  const next = secret
    ? "Assent can be started."
    : `Before you start Assent, set ASSENT_SECRET to the backup's secret, or put its file "secret" in ${settings.ASSENT_DATA_DIR}.`;
  return { json: { takenAt, secret }, text: `Restored the backup of ${takenAt.toISOString()}.${numbers}\n${next}` };
}

function onDatabase<Outcome>(
  settings: Settings,
  work: (url: string, options: ProgramOptions) => Promise<Outcome>,
): Promise<{ result: Outcome; secret: string | null }> {
  return runToEnd(async (lifetime) => {
    const url = await shareDatabase(settings, lifetime);
    const options = { programsFolder: settings.ASSENT_POSTGRES_BIN, signal: lifetime.stopping };
    // `hold` makes Ctrl-C wait until the work has removed its temporary files.
    const result = await lifetime.hold(() => work(url, options));
    return { result, secret: await secretAtHand(settings, url) };
  });
}
