import { runTool } from "../../scripts/tool";
import { requireProgram } from "../../server/machine/install";
import { exitAfter } from "../../server/process/lifetime";
import { rabbitmq } from "./broker";

await exitAfter(
  requireProgram(rabbitmq).then(() => runTool("vitest", ["run", "--config=examples/rabbitmq/vitest.config.ts"])),
);
