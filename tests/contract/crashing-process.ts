// Starts a request, and dies without warning while its durable listener is being told.
import { writeSync } from "node:fs";
import { createAssent } from "../../server/host/assent";

const [databaseUrl = "", secret = "", flow = ""] = process.argv.slice(2);

function die({ id }: { id: string }): void {
  writeSync(process.stdout.fd, id);
  process.kill(process.pid, "SIGKILL");
}

const config = { listeners: { ledger: { durable: true, on: { RequestStarted: die } } } };
const assent = createAssent({ databaseUrl, secret, config });
await assent.as("ann").processInstance.startAndExecute({ flow });
await assent.as("ann").processInstance.startAndExecute({ flow });
await assent.worker.runDue();
