import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { withConnection, withDatabaseName } from "../../../server/db/postgres/connection";
import { migrate } from "../../../server/db/postgres/migrate";
import { startThrowawayServer } from "../../../server/db/postgres/throwaway-server";
import { SetupError } from "../../../server/machine/setup-error";
import { generateCompany } from "../company";
import { Child, contenderFile, type Window } from "./child";
import { isAddress } from "./jeeflow";
import { pgbenchLimit } from "./limit";
import { type Peer, type Workload, type WorkloadName, workloads } from "./workloads";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    jeeflow: { type: "string" },
    json: { type: "boolean" },
    windows: { type: "string", default: "11" },
  },
});
const jeeflow = values.jeeflow && (isAddress(values.jeeflow) ? values.jeeflow : resolve(values.jeeflow));
const windowMs = 1_000;
/**
 * Windows that are not timed. Each contender has idled while the others warmed up, and ANALYZE has invalidated its
 * plans.
 */
const settlingTurns = 2;

const unknown = positionals.find((name) => !Object.hasOwn(workloads, name));
if (unknown)
  throw new SetupError(`There is no workload "${unknown}": choose from ${Object.keys(workloads).join(", ")}.`);
const chosen = (Object.keys(workloads) as WorkloadName[]).filter((name) =>
  positionals.length > 0 ? positionals.includes(name) : peersIn(name).length > 0,
);

// Assent runs from a bundle, as it does in production.
await build({
  entryPoints: [join(import.meta.dirname, "contender.ts")],
  outdir: dirname(contenderFile),
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  packages: "external",
});
// PostgreSQL's own defaults, so every commit is flushed to disk.
const server = await startThrowawayServer({});
const ratios: { workload: WorkloadName; peer: Peer; ratio: number }[] = [];
try {
  if (!jeeflow) console.log("jeeflow is left out: give --jeeflow a checkout of jeeflow-node, or its address.");
  for (const workload of chosen) {
    const { unit, clients, goals }: Workload = workloads[workload];
    const databaseUrl = await databaseFor(workload);
    const [own = 0, ...others] = await measure(workload, databaseUrl);
    console.log(`${workload}: Assent ${Math.round(own)} ${unit} a second`);
    for (const [place, peer] of peersIn(workload).entries()) {
      const rate = others[place] ?? 0;
      ratios.push({ workload, peer, ratio: Number((own / rate).toFixed(2)) });
      console.log(
        `  ${(own / rate).toFixed(2)}x ${peer} at ${rate.toFixed(rate < 100 ? 1 : 0)} (goal ${goals[peer]}x)`,
      );
    }
    if (workload === "approvals") {
      const limit = await pgbenchLimit(databaseUrl, clients);
      console.log(`  ${Math.round((100 * own) / limit)}% of pgbench with the same statements, at ${Math.round(limit)}`);
    }
  }
} finally {
  await server.stop();
}
if (values.json) console.log(JSON.stringify(ratios));

function peersIn(workload: WorkloadName): Peer[] {
  const hasJeeflow = jeeflow && (!isAddress(jeeflow) || workload === "approvals-http");
  return (Object.keys(workloads[workload].goals) as Peer[]).filter((peer) => peer === "dbos" || hasJeeflow);
}

/** The median rate of Assent and then of each peer, over windows that they take in turn. */
async function measure(workload: WorkloadName, databaseUrl: string): Promise<number[]> {
  const { clients, warmUp } = workloads[workload];
  const entrants = (["assent", ...peersIn(workload)] as const).map((name) => ({
    name,
    child: new Child(),
    windows: [] as Window[],
  }));
  try {
    for (const { name, child, windows } of entrants) {
      await child.ask({ enter: name, setting: { workload, databaseUrl, jeeflow } });
      windows.push(await child.ask({ work: { clients, ms: 2 * windowMs, units: warmUp } }));
    }
    // Gives every contender's plans the statistics that a database in use would have.
    await withConnection(databaseUrl, (client) => client.query("ANALYZE"));
    for (let turn = 0; turn < settlingTurns + Number(values.windows); turn++) {
      for (const { child, windows } of entrants)
        windows.push(await child.ask({ work: { clients, ms: windowMs, units: 0 } }));
    }
    for (const { name, child, windows } of entrants) {
      const [counted, finished] = [
        windows.reduce((sum, { units }) => sum + units, 0),
        await child.ask({ count: true }),
      ];
      if (counted !== finished) throw new Error(`${name} was credited with ${counted} but finished ${finished}`);
    }
    return entrants.map(({ windows }) =>
      median(windows.slice(1 + settlingTurns).map(({ units, ms }) => (units / ms) * 1_000)),
    );
  } finally {
    await Promise.all(entrants.map(({ child }) => child.stop()));
  }
}

async function databaseFor(workload: WorkloadName): Promise<string> {
  const name = workload.replace("-", "_");
  await withConnection(server.url, (client) => client.query(`CREATE DATABASE ${name}`));
  const databaseUrl = withDatabaseName(server.url, name);
  await migrate(databaseUrl);
  if (workload === "lists") await generateCompany(databaseUrl, { people: 20_000, tasks: 1_000_000 });
  return databaseUrl;
}

function median(rates: number[]): number {
  return rates.toSorted((a, b) => a - b)[Math.floor(rates.length / 2)] ?? 0;
}
