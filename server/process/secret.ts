import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeDataFolder } from "../machine/data-folder";
import { SetupError } from "../machine/setup-error";
import { withConnection } from "../postgres/connection";
import { seal, unseal } from "../runtime/seal";
import type { Settings } from "./settings";

type Keys = Pick<Settings, "ASSENT_SECRET" | "ASSENT_DATA_DIR" | "ASSENT_ADMIN_KEY">;

/**
 * The installation's secret. The database never holds it in the clear, so a stolen dump opens nothing that was
 * sealed. A process that cannot get it stops here, instead of rejecting the sessions that the others made.
 */
export async function agreedSecret(
  { ASSENT_SECRET, ASSENT_DATA_DIR, ASSENT_ADMIN_KEY }: Keys,
  databaseUrl: string,
): Promise<string> {
  const own = ASSENT_SECRET ?? storedSecret(ASSENT_DATA_DIR);
  const fingerprint = createHmac("sha256", own).update("secret check").digest("hex");
  const { rows } = await withConnection(databaseUrl, (client) =>
    client.query<{ fingerprint: string; sealed: string | null }>(
      `INSERT INTO secret_check AS kept (fingerprint, sealed) VALUES ($1, $2)
       ON CONFLICT (id) DO UPDATE SET sealed = CASE WHEN kept.fingerprint = $1 THEN $2 ELSE kept.sealed END
       RETURNING fingerprint, sealed`,
      [fingerprint, ASSENT_ADMIN_KEY ? seal(ASSENT_ADMIN_KEY, own) : null],
    ),
  );
  const [kept] = rows;
  if (kept?.fingerprint === fingerprint) return own;
  const shared = ASSENT_SECRET === undefined ? opened(kept?.sealed, ASSENT_ADMIN_KEY) : undefined;
  if (shared) return shared;
  throw new SetupError(
    "This database was set up with another secret: set ASSENT_SECRET to the one that its first process had, " +
      'which is in the file "secret" of that process\'s data folder unless it was given one.',
  );
}

function opened(sealed: string | null | undefined, key: string | undefined): string | undefined {
  try {
    return sealed && key ? unseal(key, sealed) : undefined;
  } catch {
    return undefined;
  }
}

function storedSecret(dataDir: string): string {
  const file = join(dataDir, "secret");
  if (!existsSync(file)) {
    makeDataFolder(dataDir);
    // A link appears whole and never replaces a file, so racing first starts end up with one secret.
    const draft = `${file}-${randomUUID()}`;
    writeFileSync(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, "utf8").trim();
}
