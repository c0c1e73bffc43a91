import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A private folder that is deleted after the running test. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "assent-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
