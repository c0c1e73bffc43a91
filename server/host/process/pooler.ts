import { withConnection } from "../../db/postgres/connection";
import { SetupError } from "../../machine/setup-error";
import type { Settings } from "./settings";

/** Refuses, before anything is written, a pooler in the wrong setting or in front of another database. */
export async function checkPooler({ DATABASE_URL, ASSENT_POOLER_URL }: Settings): Promise<void> {
  if (!DATABASE_URL) {
    if (ASSENT_POOLER_URL) throw new SetupError("ASSENT_POOLER_URL needs DATABASE_URL, the direct address, beside it.");
    return;
  }

  // The pool sends its time-outs as it connects, which PgBouncer turns down.
  const withTimeout = new URL(DATABASE_URL);
  withTimeout.searchParams.set("lock_timeout", "10000");
  const direct = await identityOf(withTimeout.href).catch((error: Error) => {
    if (!error.message.includes("unsupported startup parameter: lock_timeout")) throw error;
    throw new SetupError(
      "DATABASE_URL leads to PgBouncer: set ASSENT_POOLER_URL to that address, and DATABASE_URL to PostgreSQL itself.",
    );
  });
  if (ASSENT_POOLER_URL && (await identityOf(ASSENT_POOLER_URL)) !== direct) {
    throw new SetupError("ASSENT_POOLER_URL and DATABASE_URL lead to different databases.");
  }
}

function identityOf(url: string): Promise<string> {
  return withConnection(url, async (client) => {
    const { rows } = await client.query(
      "SELECT concat(current_database(), ' ', extract(epoch FROM pg_postmaster_start_time())) AS identity",
    );
    return rows[0].identity;
  });
}
