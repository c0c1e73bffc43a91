import { exitAfter } from "../../server/host/process/lifetime";
import { requireProgram } from "../../server/machine/install";
import { runTool } from "../../tools/scripts/tool";
import { kcat } from "../support/kafka-mock";
import { rabbitmq } from "../support/rabbitmq";

// These tests need a program from the machine, so `npm test` leaves them out.
const [broker, ...options] = process.argv.slice(2);
const words = ["run", "--config=tests/brokers/vitest.config.ts", `tests/brokers/${broker}`, ...options];

await exitAfter(requireProgram(broker === "kafka" ? kcat : rabbitmq).then(() => runTool("vitest", words)));
