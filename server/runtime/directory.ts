import { directoryRevision, type Snapshot } from "../directory/snapshot";
import type { Unit } from "./unit";

const sql = `SELECT ${directoryRevision}`;

export async function currentDirectory({ runtime, tx, wire }: Unit): Promise<Snapshot> {
  const [row] = await wire.read<{ revision: string }>({ sql });
  return runtime.directory.at(tx, BigInt(row?.revision ?? 0));
}
