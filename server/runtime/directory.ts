import type { Snapshot } from "../directory/snapshot";
import type { Unit } from "./unit";

export function currentDirectory({ runtime, tx }: Unit): Promise<Snapshot> {
  return runtime.directory.current(tx);
}
