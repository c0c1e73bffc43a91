import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// A copy can keep a file's content and modification time, but not its change time (ctime), which only the kernel sets.
// So a folder holds a file `stamp`, and that file's change time in `stamp-time`. In a copy, the two disagree.

/** Whether the folder has been copied, or overwritten by a copy, since `stampFolder`. False if it was never stamped. */
export function isCopy(folder: string): boolean {
  const recorded = join(folder, "stamp-time");
  return existsSync(recorded) && readFileSync(recorded, "utf8") !== changeTime(join(folder, "stamp"));
}

export function stampFolder(folder: string): void {
  const [stamp, draft] = [join(folder, "stamp"), join(folder, "stamp-time.new")];
  // The stamp is written anew each time, so that a tool that skips unchanged files, such as rsync, replaces it too.
  writeFileSync(stamp, new Date().toISOString());
  writeFileSync(draft, changeTime(stamp));
  renameSync(draft, join(folder, "stamp-time"));
}

function changeTime(file: string): string {
  return `${statSync(file, { bigint: true, throwIfNoEntry: false })?.ctimeNs}`;
}
