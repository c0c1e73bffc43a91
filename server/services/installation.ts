import type { Runtime } from "../runtime/runtime";
import { transact } from "../runtime/unit";
import type { Tx } from "../store/database";

const known = new WeakMap<Runtime, string>();

/** It never changes, so it is read once. Pass `tx` when a transaction is already open. */
export async function installationId(runtime: Runtime, tx?: Tx): Promise<string> {
  const id = known.get(runtime) ?? (await (tx ? read(tx) : transact(runtime, (unit) => read(unit.tx))));
  known.set(runtime, id);
  return id;
}

async function read(tx: Tx): Promise<string> {
  return (await tx.installation.findFirstOrThrow()).id;
}
