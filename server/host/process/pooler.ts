import pg from "pg";
import { schemaIn, withoutSchema } from "../../db/client/address";
import { withConnection } from "../../db/postgres/connection";
import { currentSchema, currentSchemaWith } from "../../db/postgres/schema";
import { SetupError } from "../../machine/setup-error";
import type { Settings } from "./settings";

/** Refuses, before anything is written, a pooler in the wrong setting or in front of another database. */
export async function checkPooler({ DATABASE_URL, ASSENT_POOLER_URL }: Settings): Promise<void> {
  if (!DATABASE_URL) {
    if (ASSENT_POOLER_URL) throw new SetupError("ASSENT_POOLER_URL needs DATABASE_URL, the direct address, beside it.");
    return;
  }

  // Detects PgBouncer by connecting with a time-out parameter, as the pool does. PgBouncer refuses such parameters.
  const withTimeout = new URL(DATABASE_URL);
  withTimeout.searchParams.set("lock_timeout", "10000");
  const direct = await identityOf(withTimeout.href).catch((error: Error) => {
    if (!error.message.includes("unsupported startup parameter: lock_timeout")) throw error;
    throw new SetupError(
      "DATABASE_URL leads to PgBouncer: set ASSENT_POOLER_URL to that address, and DATABASE_URL to PostgreSQL itself.",
    );
  });
  if (!ASSENT_POOLER_URL) return;

  const pooled = withoutSchema(ASSENT_POOLER_URL);
  if ((await identityOf(pooled)) !== direct) {
    throw new SetupError("ASSENT_POOLER_URL and DATABASE_URL lead to different databases.");
  }
  const schema = schemaIn(DATABASE_URL) ?? (await withConnection(DATABASE_URL, currentSchema));
  if (schema === null) return;
  const pooledSchema = await withConnection(pooled, async (client) => {
    await client.query("BEGIN");
    return currentSchemaWith(client, schema).finally(() => client.query("ROLLBACK"));
  });
  if (pooledSchema === schema) return;
  throw new SetupError(
    `ASSENT_POOLER_URL does not lead to the schema "${schema}", as DATABASE_URL does. Run ` +
      `ALTER ROLE CURRENT_USER SET search_path = ${pg.escapeIdentifier(schema)}, public; then make PgBouncer reconnect.`,
  );
}

function identityOf(url: string): Promise<string> {
  return withConnection(url, async (client) => {
    const { rows } = await client.query(
      "SELECT concat(current_database(), ' ', extract(epoch FROM pg_postmaster_start_time())) AS identity",
    );
    return rows[0].identity;
  });
}
