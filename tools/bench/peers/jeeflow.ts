import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import pg from "pg";
import { register } from "tsx/esm/api";
import { withConnection } from "../../../server/db/postgres/connection";
import { cast } from "../company";
import { forkServer, poster } from "./http";
import { approvers, type Contender, form, pageSize, type Setting, signers, starter } from "./workloads";

interface Task {
  id: string;
  processInstanceId: string;
}

/** jeeflow's reply. The tasks that the action made are added here, to spare it the query that its users need. */
interface Reply {
  code: number;
  msg: string;
  data: Record<string, unknown>;
  opened?: string[];
}

type Act = (action: string, args: Record<string, unknown>) => Promise<Reply>;

export function isAddress(jeeflow: string): boolean {
  return /^https?:/.test(jeeflow);
}

export async function jeeflowContender(setting: Setting): Promise<Contender> {
  const { workload, databaseUrl, jeeflow = "" } = setting;
  if (!isAddress(jeeflow)) {
    const tables = await readFile(join(jeeflow, "tests/schema/schema-postgres.sql"), "utf8");
    await withConnection(databaseUrl, (client) => client.query(tables));
  }
  const act = workload === "approvals-http" ? await overHttp(setting) : await inProcess(setting);
  if (workload === "lists") return pages(act, databaseUrl);

  const people = workload === "countersign" ? signers : approvers;
  const content = JSON.stringify(flowOf(workload === "countersign" ? [signers] : approvers.map((each) => [each])));
  const { processDefineId } = (await act("processDefine/deploy", { content })).data;
  const started: unknown[] = [];
  return {
    async round() {
      const start = await act("processInstance/startAndExecute", { processDefineId, operator: starter, ...form });
      const { processInstanceId } = start.data;
      started.push(processInstanceId);
      // The first task was the starter's own, which starting completes.
      const open = start.opened?.slice(1);
      for (const operator of people) {
        const processTaskId = open ? open.shift() : (await act("processTask/latest", { processInstanceId })).data.id;
        const reply = await act("processTask/execute", { processTaskId, operator, submitType: 1 });
        open?.push(...(reply.opened ?? []));
      }
      return 1 + people.length;
    },
    async finished() {
      let completed = 0;
      for (const id of started) if ((await act("processInstance/detail", { id })).data.state === 20) completed++;
      return completed * (1 + people.length);
    },
  };
}

/** A plain HTTP server in front of jeeflow, with no authentication. */
export async function serveJeeflow(setting: Setting): Promise<Server> {
  const act = await inProcess(setting);
  const server = createServer(async (request, response) => {
    const args = (await json(request)) as Record<string, unknown>;
    response.end(JSON.stringify(await act(request.url?.slice("/wf/".length) ?? "", args)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** jeeflow-node with its own PostgreSQL adapter, and each action in a transaction. */
async function inProcess({ jeeflow = "", databaseUrl }: Setting): Promise<Act> {
  register();
  const load = (file: string) => import(pathToFileURL(join(jeeflow, "src", file)).href);
  const { EngineImpl, JeeflowFacade } = await load("index.ts");
  const { JdbcRepository, PostgresAdapter, TsIDGenerator } = await load("jdbc/index.ts");

  const ids = new TsIDGenerator();
  const store = new JdbcRepository(new PostgresAdapter(new pg.Pool({ connectionString: databaseUrl, max: 20 })), ids);
  const requestOf = new Map<string, string>();
  const opened = new Map<string, string[]>();
  const saveTask = store.saveTask.bind(store);
  store.saveTask = (task: Task): Promise<void> => {
    requestOf.set(task.id, task.processInstanceId);
    opened.set(task.processInstanceId, [...(opened.get(task.processInstanceId) ?? []), task.id]);
    return saveTask(task);
  };
  const facade = new JeeflowFacade(new EngineImpl(store, undefined, ids), store);

  return (action, args) =>
    store.withTx(async () => {
      const reply = succeeded(await facade.flow(action, args));
      const request = requestOf.get(`${args.processTaskId}`) ?? `${reply.data?.processInstanceId}`;
      reply.opened = opened.get(request) ?? [];
      opened.delete(request);
      return reply;
    });
}

async function overHttp(setting: Setting): Promise<Act> {
  const { jeeflow = "" } = setting;
  const post = poster(isAddress(jeeflow) ? jeeflow : await forkServer("jeeflow", setting));
  return async (action, args) => succeeded(await post<Reply>(`/wf/${action}`, args));
}

function succeeded(reply: Reply): Reply {
  if (reply.code !== 0) throw new Error(`jeeflow answered: ${reply.msg}`);
  return reply;
}

function flowOf(steps: string[][]): object {
  const tasks = [["applicant"], ...steps].map((people, place) => ({
    id: `task${place}`,
    type: "snaker:task",
    text: { value: `Task ${place}` },
    properties: { assignee: people.join(), ...(people.length > 1 && { performType: 1, countersignType: "PARALLEL" }) },
  }));
  const [start, end] = ["start", "end"].map((id) => ({
    id,
    type: `snaker:${id}`,
    text: { value: id },
    properties: {},
  }));
  const nodes = [start, ...tasks, end];
  const edges = nodes.slice(1).map((node, place) => ({
    id: `edge${place}`,
    sourceNodeId: nodes[place]?.id,
    targetNodeId: node?.id,
    properties: {},
  }));
  return { name: "bench", displayName: "Purchase", nodes, edges };
}

/** The database holds Assent's generated company, whose requests and tasks jeeflow gets in its own tables. */
async function pages(act: Act, databaseUrl: string): Promise<Contender> {
  await withConnection(databaseUrl, async (client) => {
    await client.query(`
      INSERT INTO wf_process_define (id, name, display_name, version) SELECT id, name, title, version FROM process_define;
      INSERT INTO wf_process_instance (id, process_define_id, state, operator, variable, create_time)
      SELECT id, define_id, CASE status WHEN 'running' THEN 10 ELSE 20 END, starter, state ->> 'form', created_at
      FROM process_instance;
      CREATE TEMP TABLE task AS SELECT row_number() OVER (ORDER BY opened_at) AS id, * FROM (
        SELECT instance_id, node, username, opened_at, done_at FROM done_task
        UNION ALL SELECT instance_id, node, username, opened_at, NULL FROM inbox_item) every;
      INSERT INTO wf_process_task (id, process_instance_id, task_name, display_name, task_state, operator, variable, create_time, finish_time)
      SELECT id, instance_id, node, node, CASE WHEN done_at IS NULL THEN 10 ELSE 20 END,
             CASE WHEN done_at IS NOT NULL THEN username END, '{}', opened_at, done_at FROM task;
      INSERT INTO wf_process_task_actor (id, process_task_id, actor_id) SELECT id, id, username FROM task`);
    await client.query("VACUUM ANALYZE wf_process_define, wf_process_instance, wf_process_task, wf_process_task_actor");
  });
  let full = 0;
  return {
    async round() {
      for (const list of ["todoList", "doneList"]) {
        const { data } = await act(`processTask/${list}`, { operator: cast.busy, pageSize });
        if ((data.rows as unknown[]).length === pageSize && Number(data.recordCount) > 1_000) full++;
      }
      return 2;
    },
    finished: async () => full,
  };
}
