import { readFileSync, writeFileSync } from "node:fs";
import { decodeText } from "../../core/text-file";
import { messageOf, SetupError } from "../../machine/setup-error";

export function readText(file: string, encoding = "utf-8"): string {
  try {
    const text = decodeText(readFileSync(file), encoding);
    if (text === undefined) throw new Error(`it is not ${encoding} text. Name its encoding, as in --encoding gbk`);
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
