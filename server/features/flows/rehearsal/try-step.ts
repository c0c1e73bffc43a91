import { ExpressionError } from "../../../core/definition/expression";
import type { Graph } from "../../../core/definition/graph";
import { isBlank } from "../../../core/definition/plain-json";
import type { Json, Values } from "../../../core/definition/primitives";
import { undoTargets } from "../../../core/definition/service";
import type { ServiceNode } from "../../../core/engine/calls";
import { keepFacts } from "../../../core/engine/facts";
import { validValues } from "../../../core/engine/form/submit";
import { refusal as engineRefusal } from "../../../core/engine/refusals";
import type { Run } from "../../../core/engine/run";
import { lookUpOf, sentBy, sentByUndo } from "../../../core/engine/sending";
import { newState } from "../../../core/engine/transition";
import { formAfter } from "../../../core/engine/writes";
import { Refusal } from "../../../core/refusal";
import type { Reader } from "../../../runtime/actions/access";
import { withTables } from "../../../runtime/actions/tables";
import type { Snapshot } from "../../../runtime/directory/snapshot";
import { registered } from "../../../runtime/extensions/config";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { refusal } from "../../data/sources/refusals";
import type { Outgoing, Reply } from "../../services/call-job";
import { mayUse } from "../../services/connection-rights";
import { readSettings } from "../../services/connection-settings";
import { serviceStep } from "../../services/job-changes";
import { sendThrough } from "../../services/open-transports";
import { outgoing, outgoingUndo } from "../../services/outgoing";
import { executorTransport } from "../../services/transports/executor";
import { inTime } from "../../services/transports/transport";
import { linkDraft } from "./begin";

export interface Sample {
  content: unknown;
  node: string;
  form: Values;
  /** The replies of steps by id, this step's own included. */
  steps: Values;
}

/** A request as it would go out, or why it could not. */
export type TriedRequest = ({ to: string } & Partial<Outgoing>) | { to: string; failure: string };

export interface Trial {
  call: TriedRequest;
  /** `null` if the step has a look-up that could not be used with these values. */
  lookUp?: TriedRequest | null;
  undos: TriedRequest[];
  /** Only a query is really sent. */
  reply?: Pick<Reply, "outcome" | "status" | "problem" | "message"> & { output?: Json };
  writes?: { values: Values } | { failure: string };
}

const longestWaitMs = 30_000;

/** Works out a step's requests in the caller's transaction. The function that it gives must run after that has ended. */
export async function prepareTrial(
  reader: Reader & { directory: Snapshot },
  sample: Sample,
): Promise<() => Promise<Trial>> {
  const { unit, me, directory } = reader;
  // Other steps may be unfinished, and this one may lack its undo as yet.
  const graph = await linkDraft(
    reader,
    sample.content,
    ({ node = sample.node, code }) => node !== sample.node || code === "noUndo",
  );
  const node = serviceStep(graph, sample.node);
  if (!node) {
    throw engineRefusal("INVALID_TARGET", `This flow has no service step "${sample.node}".`, { node: sample.node });
  }
  await requireConnection(reader, graph, node);

  const request = { id: "1000000000000042", number: "42", createdAt: new Date(unit.now) };
  const { run, trial } = await withTables(unit, {
    graph,
    world: { now: unit.now, directory, request },
    actor: me.username,
    run(world) {
      const run: Run = {
        graph,
        world,
        state: { ...newState(me.username, {}), steps: sample.steps },
        events: [],
        moves: [],
      };
      keepFacts(run);
      run.state.form = validValues(run, Object.entries(sample.form), (key) => !isBlank(sample.form[key]), true);
      return { run, trial: requestsOf(run, node) };
    },
  });

  const { runtime } = unit;
  return async () => {
    const reply =
      node.type === "query" && !("failure" in trial.call) ? await send(runtime, node, trial.call) : undefined;
    const output = reply ? reply.output : run.state.steps[node.id];
    return { ...trial, reply, writes: output === undefined ? undefined : writesOf(run, node, output) };
  };
}

async function requireConnection({ unit, me }: Reader, { flow }: Graph, node: ServiceNode): Promise<void> {
  for (const target of [node.call, ...undoTargets(node)]) {
    if (!("connection" in target) || me.access === "administrator") continue;
    const name = target.connection;
    const allowed = (await readSettings(unit.tx, name)).get(name)?.allowed ?? null;
    if (mayUse(allowed, { flow: flow.name, designer: me.username })) continue;
    throw refusal("CONNECTION_NOT_USABLE", `Neither you nor this flow may use the connection "${name}".`, { name });
  }
}

function requestsOf(run: Run, node: ServiceNode): Trial {
  const { call } = node;
  const output = run.state.steps[node.id] ?? null;
  let input: Values = {};
  const tried = attempted(call, () => {
    const sent = sentBy(run, node);
    input = sent.input;
    return "path" in call ? outgoing(call, sent, "POST") : { body: JSON.stringify(input) };
  });

  const standard = { input, output, cause: { reason: "rejected" }, hints: {} };
  const undos = undoTargets(node).map((undo, index) =>
    attempted(undo, () =>
      "path" in undo
        ? outgoingUndo({ method: "POST", ...undo }, sentByUndo(run, node, { output }, index), standard)
        : { body: JSON.stringify(standard) },
    ),
  );
  if (node.type !== "command" || !node.lookUp) return { call: tried, undos };
  const asked = lookUpOf(run, node, 1);
  return { call: tried, undos, lookUp: asked ? { to: tried.to, ...outgoing(node.lookUp, asked, "GET") } : null };
}

function attempted(
  target: { connection: string } | { executor: string },
  build: () => Partial<Outgoing>,
): TriedRequest {
  const to = "connection" in target ? target.connection : target.executor;
  try {
    return { to, ...build() };
  } catch (error) {
    if (error instanceof ExpressionError) return { to, failure: error.message };
    throw error;
  }
}

async function send(
  runtime: Runtime,
  node: ServiceNode,
  { method, path, body }: Partial<Outgoing>,
): Promise<Trial["reply"]> {
  const { call } = node;
  const timeoutMs = Math.min(node.timeoutMs, longestWaitMs);
  const executor = "executor" in call ? registered(runtime.config.executors, call.executor) : undefined;
  // A draft may name a command's executor in a query, and trying it must not run that.
  const transport = executorTransport(executor?.kind === "query" ? executor : undefined);
  const reply = await ("connection" in call
    ? sendThrough(runtime, call.connection, { method, path, body, timeoutMs, refusedOn: call.refusedOn })
    : inTime(timeoutMs, undefined, (attempt) => transport.send({ body, key: crypto.randomUUID() }, attempt)));
  const { outcome, status, problem, message } = reply;
  return { outcome, status, problem, message, output: reply.outcome === "applied" ? reply.output : undefined };
}

function writesOf(run: Run, node: ServiceNode, output: Json): Trial["writes"] {
  if (!node.writes) return undefined;
  try {
    // The transaction has ended, so no table can be read any more.
    const form = formAfter({ ...run, world: { ...run.world, tables: undefined } }, node, { output });
    return { values: Object.fromEntries(Object.keys(node.writes).map((key) => [key, form[key] ?? null])) };
  } catch (error) {
    if (error instanceof ExpressionError || error instanceof Refusal) return { failure: error.message };
    throw error;
  }
}
