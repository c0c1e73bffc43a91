import { fileURLToPath } from "node:url";

/** The folder that holds Assent's own package.json. The bundle, in dist/server, lies as deep as this file. */
export const packageRoot = fileURLToPath(new URL("../..", import.meta.url));
