import { type Reader, readRequest } from "../../../runtime/actions/access";
import { markRead } from "./list";

/** Records that the reader has seen a request up to one action, and so its notices too. It never goes back. */
export async function markSeen(reader: Reader, id: string, action: number): Promise<void> {
  const { unit, me } = reader;
  const { request } = await readRequest(unit, id, me);
  const instanceId = BigInt(id);
  const seq = Math.min(action, request.actions);
  // The row is selected with a lock, so that if the request is being removed, nothing is inserted and no foreign key
  // fails.
  await unit.tx.$executeRaw`
    INSERT INTO seen (instance_id, username, seq)
    SELECT id, ${me.username}, ${seq}::int FROM process_instance WHERE id = ${instanceId} FOR KEY SHARE
    ON CONFLICT (instance_id, username) DO UPDATE SET seq = greatest(seen.seq, excluded.seq)`;
  await markRead(reader, { instanceId, seq: { lte: seq } });
}
