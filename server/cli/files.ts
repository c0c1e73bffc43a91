import { readFileSync, writeFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { messageOf, SetupError } from "../machine/setup-error";

/** UTF-8, or what a byte order mark says. */
export function readText(file: string): string {
  try {
    const text = legacyHookDecode(readFileSync(file), "utf-8");
    if (text.includes("\uFFFD") || text.includes("\0")) throw new Error("it is not UTF-8 text. Save it as UTF-8");
    return text;
  } catch (error) {
    throw new SetupError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}

export function writeText(file: string, text: string): void {
  try {
    writeFileSync(file, text);
  } catch (error) {
    throw new SetupError(`Cannot write ${file}: ${messageOf(error)}.`);
  }
}
