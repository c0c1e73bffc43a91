import { pino } from "pino";
import { createAssent } from "../assent";
import { SetupError } from "../machine/setup-error";
import { withDatabaseName } from "../postgres/connection";
import { requireMigrated } from "../postgres/migrate";
import { runningServerUrl } from "../postgres/private-server";
import { findUnheld } from "../runtime/unheld";
import { transact } from "../runtime/unit";
import { PRIVATE_DATABASE } from "./database";
import type { Settings } from "./settings";

/** Prints the open requests that nothing holds, and tells whether there were none. It writes nothing. */
export async function check(settings: Settings, { json }: { json?: boolean }): Promise<boolean> {
  const databaseUrl = settings.DATABASE_URL ?? (await privateDatabase(settings.ASSENT_DATA_DIR));
  await requireMigrated(databaseUrl);
  // It opens nothing that is sealed and signs nothing, so any secret will do.
  const assent = createAssent({ databaseUrl, secret: crypto.randomUUID(), log: pino({ level: "silent" }) });
  const unheld = await transact(assent.runtime, findUnheld, { readOnly: true }).finally(assent.close);

  if (json) console.log(JSON.stringify({ unheld }));
  else if (unheld.length === 0) console.log("Every open request is held.");
  else
    for (const { id, flow, missing } of unheld) console.log(`Request ${id} (${flow}) has no ${missing.join(" or ")}.`);
  return unheld.length === 0;
}

async function privateDatabase(dataDir: string): Promise<string> {
  const serverUrl = await runningServerUrl(dataDir);
  if (!serverUrl) throw new SetupError(`No Assent is running on ${dataDir}: start it, or set DATABASE_URL.`);
  return withDatabaseName(serverUrl, PRIVATE_DATABASE);
}
