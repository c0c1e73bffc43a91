import { accessSync, constants, mkdirSync } from "node:fs";
import { messageOf, SetupError } from "./setup-error";

export function makeDataFolder(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (error) {
    throw new SetupError(`Assent cannot keep its data in ${dataDir} (${messageOf(error)}): set ASSENT_DATA_DIR.`);
  }
}
