import { DBOS } from "@dbos-inc/dbos-sdk";
import { withConnection } from "../../../server/db/postgres/connection";
import { approvers, type Contender, form, type Setting } from "./workloads";

/** DBOS has no human tasks, so an approval is a message that the workflow awaits. It checks and lists nothing. */
export async function dbosContender({ workload, databaseUrl }: Setting): Promise<Contender> {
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
      for (const name of ["order", "stock", "payment"]) await DBOS.runStep(async () => null, { name });
    },
    { name: "saga" },
  );
  DBOS.setConfig({ name: "bench", systemDatabaseUrl: databaseUrl, systemDatabasePoolSize: 20, logLevel: "error" });
  await DBOS.launch();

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
    async finished() {
      const { rows } = await withConnection(databaseUrl, (client) =>
        client.query(
          "SELECT count(*)::int FROM dbos.workflow_status WHERE status = 'SUCCESS' AND name IN ('approval', 'saga')",
        ),
      );
      return rows[0].count * units;
    },
  };
}
