import { runTool } from "../../scripts/tool";
import { requireProgram } from "../../server/machine/install";
import { exitAfter } from "../../server/process/lifetime";
import { pgbouncer } from "./start";

await exitAfter(
  requireProgram(pgbouncer).then(() => runTool("vitest", ["run", "--config=chaos/pgbouncer/vitest.config.ts"])),
);
