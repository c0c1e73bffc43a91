import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeDataFolder } from "../machine/data-folder";
import { SetupError } from "../machine/setup-error";
import { withConnection } from "../postgres/connection";
import type { Settings } from "./settings";

/**
 * The installation's secret. The database keeps only its fingerprint, so a stolen dump opens nothing that was
 * sealed, and a process with another secret stops here instead of rejecting the sessions that the others made.
 */
export async function agreedSecret(
  { ASSENT_SECRET, ASSENT_DATA_DIR }: Pick<Settings, "ASSENT_SECRET" | "ASSENT_DATA_DIR">,
  databaseUrl: string,
): Promise<string> {
  const secret = ASSENT_SECRET ?? storedSecret(ASSENT_DATA_DIR);
  const fingerprint = createHmac("sha256", secret).update("secret check").digest("hex");
  const { rows } = await withConnection(databaseUrl, (client) =>
    client.query(
      `INSERT INTO secret_check (fingerprint) VALUES ($1)
       ON CONFLICT (id) DO UPDATE SET id = secret_check.id RETURNING fingerprint`,
      [fingerprint],
    ),
  );
  if (rows[0].fingerprint === fingerprint) return secret;
  throw new SetupError(
    "This database was set up with another secret: set ASSENT_SECRET to the one that its first process had, " +
      'which is in the file "secret" of that process\'s data folder unless it was given one.',
  );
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
