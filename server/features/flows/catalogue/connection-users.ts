import type { Tx } from "../../../db/client/database";
import { refusal } from "../../services/refusals";
import { newestIds } from "./versions";

/** The titles of the flows that may still call each connection: by their newest version, or by an open request's. */
export async function flowsByConnection(tx: Tx): Promise<Map<string, string[]>> {
  const rows = await tx.$queryRaw<{ connection: string; titles: string[] }[]>`
    SELECT named #>> '{}' AS connection, array_agg(DISTINCT title) AS titles
    FROM process_define d, jsonb_path_query(content::jsonb, '$.nodes[*].*[*].connection') AS named
    WHERE id IN (${newestIds}) OR EXISTS (SELECT FROM process_instance WHERE define_id = d.id AND ended_at IS NULL)
    GROUP BY 1`;
  return new Map(rows.map(({ connection, titles }) => [connection, titles]));
}

export async function requireUnusedConnection(tx: Tx, name: string): Promise<void> {
  const flows = (await flowsByConnection(tx)).get(name);
  if (!flows) return;
  const message = `These flows call "${name}": ${flows.join(", ")}. Send evenIfUsed to remove it all the same.`;
  throw refusal("CONNECTION_IN_USE", message, { cause: "flows", flows });
}
