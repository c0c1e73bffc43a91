import { exitAfter } from "../../server/host/process/lifetime";
import { requireProgram } from "../../server/machine/install";
import { runTool } from "../../tools/scripts/tool";
import { rabbitmq } from "./broker";

await exitAfter(
  requireProgram(rabbitmq).then(() => runTool("vitest", ["run", "--config=examples/rabbitmq/vitest.config.ts"])),
);
