import { fileURLToPath } from "node:url";

/** The folder that holds Assent's own package.json, wherever the command was run from. */
export const packageRoot = fileURLToPath(new URL("../..", import.meta.url));
