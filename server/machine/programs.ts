import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const isRoot = process.getuid?.() === 0;

/** Where conda-forge programs are installed. For root, it must be a folder that PostgreSQL's own user can read. */
export const condaPrefix = isRoot ? "/opt/assent" : join(homedir(), ".local/share/assent");

export function pathFolders(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter(Boolean);
}

export function findProgram(names: string[], folders: string[] = pathFolders()): string | undefined {
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The `bin` of each folder in `parent` whose name matches, highest version first. */
export function versionedFolders(parent: string, pattern: RegExp): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => pattern.test(name))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((name) => join(parent, name, "bin"));
}
