import { exitAfter } from "../../../server/host/process/lifetime";
import { requireProgram } from "../../../server/machine/install";
import { runTool } from "../../scripts/tool";
import { pgbouncer } from "./start";

await exitAfter(
  requireProgram(pgbouncer).then(() => runTool("vitest", ["run", "--config=tools/chaos/pgbouncer/vitest.config.ts"])),
);
