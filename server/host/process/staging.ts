import type pg from "pg";
import { withConnection } from "../../db/postgres/connection";
import type { Settings } from "./settings";

/**
 * Whether this database is a staging copy. `ASSENT_STAGING` marks it as one, or clears the mark. The mark is stored, so
 * that a later process that lacks the setting does not send all the calls and mail that have been held back.
 */
export function isStagingCopy({ ASSENT_STAGING }: Pick<Settings, "ASSENT_STAGING">, url: string): Promise<boolean> {
  return withConnection(url, async (client) => {
    if (ASSENT_STAGING === true) await markAsStaging(client);
    if (ASSENT_STAGING === false) await client.query("DELETE FROM staging_mark");
    const isMarked = (await client.query("SELECT FROM staging_mark")).rows.length > 0;
    if (isMarked)
      console.log("This is a staging copy: it sends no service call, webhook or mail, and tells no listener.");
    return isMarked;
  });
}

export async function markAsStaging(client: pg.Client): Promise<void> {
  await client.query("INSERT INTO staging_mark DEFAULT VALUES ON CONFLICT DO NOTHING");
}
