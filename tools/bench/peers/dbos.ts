import { createServer, type Server } from "node:http";
import { json } from "node:stream/consumers";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { withConnection } from "../../../server/db/postgres/connection";
import { forkServer, poster } from "./http";
import { listening, type Order, sagaContender, stepCaller } from "./saga-http";
import { approvers, type Contender, form, type Setting, sagaSteps } from "./workloads";

/** DBOS has no human tasks, so an approval is a message that the workflow awaits. It checks and lists nothing. */
export async function dbosContender(setting: Setting): Promise<Contender> {
  const { workload, databaseUrl } = setting;
  if (workload === "saga-http") {
    return sagaContender(async (service) => {
      const post = poster(await forkServer("dbos", { ...setting, service }));
      return { start: (order) => post("/", order), finished: () => successes(databaseUrl) };
    });
  }
  const approval = DBOS.registerWorkflow(
    async (_form: object) => {
      for (const approver of approvers) {
        if ((await DBOS.recv(approver, 60)) === null) throw new Error(`No word from ${approver}`);
      }
    },
    { name: "approval" },
  );
  const saga = DBOS.registerWorkflow(
    async (_form: object) => {
      for (const name of sagaSteps) await DBOS.runStep(async () => null, { name });
    },
    { name: "saga" },
  );
  await launch(databaseUrl);

  const units = workload === "saga" ? 1 : 1 + approvers.length;
  return {
    async round() {
      if (workload === "saga") await saga(form);
      else {
        const handle = await DBOS.startWorkflow(approval)(form);
        for (const approver of approvers) await DBOS.send(handle.workflowID, "AGREE", approver);
        await handle.getResult();
      }
      return units;
    },
    finished: async () => units * (await successes(databaseUrl)),
  };
}

/** Starts a saga for each POST. The order's reference is its idempotency key. */
export async function serveDbos({ databaseUrl, service = "" }: Setting): Promise<Server> {
  const call = stepCaller(service);
  const saga = DBOS.registerWorkflow(
    async (order: Order) => {
      for (const name of sagaSteps) await DBOS.runStep(() => call(name, order), { name });
    },
    { name: "saga" },
  );
  await launch(databaseUrl);
  return listening(
    createServer(async (request, response) => {
      const order = (await json(request)) as Order;
      const { workflowID } = await DBOS.startWorkflow(saga, { workflowID: order.reference })(order);
      response.end(JSON.stringify({ workflowID }));
    }),
  );
}

function launch(databaseUrl: string): Promise<void> {
  DBOS.setConfig({ name: "bench", systemDatabaseUrl: databaseUrl, systemDatabasePoolSize: 20, logLevel: "error" });
  return DBOS.launch();
}

async function successes(databaseUrl: string): Promise<number> {
  const sql =
    "SELECT count(*)::int FROM dbos.workflow_status WHERE status = 'SUCCESS' AND name IN ('approval', 'saga')";
  return (await withConnection(databaseUrl, (client) => client.query(sql))).rows[0].count;
}
