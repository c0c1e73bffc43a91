import { monitorEventLoopDelay } from "node:perf_hooks";
import { pino } from "pino";
import type { FlowInput } from "../../server/core/definition/flow";
import type { PeopleRule } from "../../server/core/definition/people-rule";
import { draftValues } from "../../server/core/engine/form/submit";
import { addReaders } from "../../server/core/engine/people/readers";
import { play } from "../../server/core/engine/preview";
import type { Run } from "../../server/core/engine/run";
import { newState } from "../../server/core/engine/transition";
import { migrate } from "../../server/db/postgres/migrate";
import { startThrowawayServer } from "../../server/db/postgres/throwaway-server";
import { type Assent, createAssent } from "../../server/host/assent";
import { builtIn } from "../../server/runtime/directory/built-in";
import { currentDirectory } from "../../server/runtime/transaction/current-directory";
import { transact } from "../../server/runtime/transaction/unit-of-work";
import { Dice } from "../demo/dice";

const [people, requests, budgetMs] = [2_000, 10_000, 5_000];
const kinds = ["goods", "services", "software", "travel"];
const roles = ["finance", "legal", "security", "buying", "audit", "treasury"];

/** Teams of eight in 40 departments. Each role has five holders. */
const company = {
  users: Array.from({ length: people }, (_, n) => ({
    username: `u${n}`,
    name: `Person ${n}`,
    manager: n === 0 ? undefined : `u${Math.floor((n - 1) / 8)}`,
    department: `Department ${Math.floor((n - 1) / 8 + 40) % 40}`,
    roles: n % 67 === 1 ? roles.filter((_, place) => place === n % roles.length) : [],
  })),
  departments: Array.from({ length: 40 }, (_, n) => ({ name: `Department ${n}`, heads: [`u${n}`] })),
};

/** Thirty approvals in six stages. Each stage has a step, a decision that adds one, and three side by side. */
function flowWith(firstLimit: number): FlowInput {
  const conditions = [
    `form.amount > ${firstLimit}`,
    'form.kind == "software" || form.kind == "services"',
    "form.total > 2000",
    'form.urgent && starter.department != "Department 3"',
    "days(form.from, form.to) > 10",
    "form.amount > 50000",
  ];
  const approval = (id: string, rule: PeopleRule): FlowInput["nodes"][number] => ({
    id,
    type: "approval",
    approvers: [rule],
  });
  const role = (n: number): PeopleRule => ({ type: "role", role: roles[n % roles.length] ?? "" });
  const money = { type: "money", currency: "USD", required: true } as const;
  return {
    format: 1,
    name: "large",
    title: "Large",
    form: [
      { key: "subject", label: "Subject", type: "text", required: true },
      { key: "amount", label: "Amount", ...money },
      { key: "kind", label: "Kind", type: "choice", options: kinds.map((value) => ({ value, label: value })) },
      { key: "urgent", label: "Urgent", type: "yesNo" },
      { key: "from", label: "From", type: "date" },
      { key: "to", label: "To", type: "date" },
      { key: "lines", label: "Lines", type: "table", columns: [{ key: "cost", label: "Cost", ...money }] },
      { key: "total", label: "Total", type: "computed", currency: "USD", value: "sum(form.lines.cost)" },
    ],
    nodes: [
      { id: "start", type: "start" },
      ...conditions.flatMap((_, n): FlowInput["nodes"] => [
        approval(`lead${n}`, n % 2 === 0 ? { type: "manager" } : { type: "departmentHead" }),
        { id: `if${n}`, type: "decision" },
        approval(`extra${n}`, n === 5 ? { type: "manager", level: 2 } : role(n)),
        { id: `fork${n}`, type: "fork" },
        ...[1, 2, 3].map((side) => approval(`side${n}${side}`, role(n + side))),
        { id: `join${n}`, type: "join" },
      ]),
      { id: "end", type: "end" },
    ],
    edges: [
      ...conditions.flatMap((when, n) => [
        { from: n === 0 ? "start" : `join${n - 1}`, to: `lead${n}` },
        { from: `lead${n}`, to: `if${n}` },
        { from: `if${n}`, to: `extra${n}`, when },
        { from: `if${n}`, to: `fork${n}` },
        { from: `extra${n}`, to: `fork${n}` },
        ...[1, 2, 3].flatMap((side) => [
          { from: `fork${n}`, to: `side${n}${side}` },
          { from: `side${n}${side}`, to: `join${n}` },
        ]),
      ]),
      { from: "join5", to: "end" },
    ],
  };
}

/** Each request has a starter and a form of its own, and the state that the engine leaves when everyone agrees. */
async function storePast({ runtime }: Assent, defineId: number): Promise<void> {
  const { graph, directory } = await transact(runtime, async (unit) => ({
    graph: (await runtime.definitions.byId(unit.tx, defineId)).graph,
    directory: await currentDirectory(unit),
  }));
  const dice = new Dice();
  const world = { now: Date.now(), directory };

  function finished(): Run["state"] {
    const run: Run = { graph, world, state: newState(`u${dice.between(9, people - 1)}`, {}), events: [], moves: [] };
    run.state.form = draftValues(run, {
      subject: `Order ${dice.between(1, 99_999)}`,
      amount: dice.between(1, 10 ** dice.between(2, 5)),
      kind: dice.pick(kinds),
      urgent: dice.percent(20),
      from: "2026-03-01",
      to: `2026-03-${dice.between(10, 13)}`,
      lines: Array.from({ length: dice.between(1, 4) }, () => ({ cost: dice.between(1, 1_200) })),
    });
    for (const { node, actors } of play(run, () => false)) addReaders(run.state, node, actors);
    return run.state;
  }

  for (let stored = 0; stored < requests; stored += 500) {
    await runtime.pool.query(
      `INSERT INTO process_instance (define_id, starter, status, state, actions, created_at, ended_at)
       SELECT $1, state ->> 'starter', state ->> 'status', state, 1, now(), now() FROM json_array_elements($2) state`,
      [defineId, JSON.stringify(Array.from({ length: 500 }, finished))],
    );
  }
}

async function measure(assent: Assent): Promise<number> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const [began, cpu] = [performance.now(), process.cpuUsage()];
  delay.enable();
  for await (const update of await assent.as(builtIn.username).processDesign.rehearse({ content: flowWith(1_000) })) {
    if (update.stage !== "done") continue;
    const { people, cases, findings, past } = update.report;
    console.log(`${people} people, ${cases} cases, ${findings.length} findings`);
    console.log(`${past.compared} past requests, of which ${past.changed} would go another way`);
  }
  const [tookMs, { user, system }] = [performance.now() - began, process.cpuUsage(cpu)];
  delay.disable();
  console.log(`Took ${Math.round(tookMs)} ms, with ${Math.round((user + system) / 1_000)} ms of this process's CPU`);
  console.log(`Other calls waited ${(delay.percentile(99) / 1e6).toFixed(1)} ms for the event loop (p99)`);
  return tookMs;
}

const postgres = await startThrowawayServer();
await migrate(postgres.url);
const secret = "nothing is sealed during a rehearsal";
const assent = createAssent({ databaseUrl: postgres.url, secret, log: pino({ level: "warn" }) });
try {
  const admin = assent.as(builtIn.username);
  await admin.directory.import(company);
  await storePast(assent, Number((await admin.processDefine.deploy({ content: flowWith(5_000) })).id));
  if ((await measure(assent)) > budgetMs) {
    console.error(`That is over the budget of ${budgetMs} ms`);
    process.exitCode = 1;
  }
} finally {
  await assent.close();
  await postgres.stop();
}
