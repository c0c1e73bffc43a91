import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { pino } from "pino";
import { requirePostgres } from "../../../server/db/postgres/programs";
import { createAssent } from "../../../server/host/assent";
import { type Statement, tappedPool } from "../../../tests/support/tapped-pool";
import { approvers, form, starter } from "./workloads";

const seconds = 5;

/** Actions a second when pgbench sends the very statements of the `approvals` workload, with no Node in the way. */
export async function pgbenchLimit(databaseUrl: string, clients: number): Promise<number> {
  const { id, number, sent } = await recordRequest(databaseUrl);
  const variables: string[] = [];

  function parameter(value: unknown): string {
    if (value === null) return "NULL";
    if (value === id) return ":id";
    if (value === number) return ":number";
    const name = `v${variables.length}`;
    variables.push(`--define=${name}=${value}`);
    // The hashes of an idempotency record must differ from request to request.
    return /^[\w-]{43}$/.test(`${value}`) ? `(:${name}::text || :id::text)` : `:${name}`;
  }
  const script = sent.map(({ text, query: { values = [] } }) => {
    const sql = text.replace(/\$(\d+)/g, (_, place) => parameter(values[place - 1]));
    return sql + (text.includes("nextval") ? " \\gset" : ";");
  });

  const program = join(await requirePostgres({ folder: process.env.ASSENT_POSTGRES_BIN }), "pgbench");
  const words = ["--no-vacuum", "--protocol=prepared", `--client=${clients}`, `--time=${seconds}`, "--file=-"];
  const report = execFileSync(program, [...words, ...variables, databaseUrl], { input: script.join("\n") });
  return Number(/tps = ([\d.]+)/.exec(`${report}`)?.[1]) * (1 + approvers.length);
}

async function recordRequest(databaseUrl: string): Promise<{ id: string; number: string; sent: Statement[] }> {
  const { pool, recording } = tappedPool(databaseUrl);
  const assent = createAssent({ databaseUrl, pool, secret: randomUUID(), log: pino({ level: "warn" }) });
  async function play(): Promise<{ id: string; number: string }> {
    const startInput = { flow: "bench", form, idempotencyKey: randomUUID() };
    let request = await assent.as(starter).processInstance.startAndExecute(startInput);
    for (const approver of approvers) {
      const decision = { taskId: request.openTasks[0]?.id ?? "", idempotencyKey: randomUUID() };
      request = await assent.as(approver).processTask.execute({ ...decision, submitType: "AGREE" });
    }
    return request;
  }
  try {
    // The first request also loads the flow and the directory.
    await play();
    const { result, sent } = await recording(play);
    return { id: result.id, number: result.number.replace(/.*-/, ""), sent };
  } finally {
    await assent.close();
  }
}
