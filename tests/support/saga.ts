import { onTestFinished } from "vitest";
import type { Client, Outputs } from "../../server/api/routers/root";
import type { Assent, AssentOptions } from "../../server/host/assent";
import { testAssent } from "./assent";
import { type Script, type ScriptedService, scriptedService } from "./service";

interface Step {
  id: string;
  [setting: string]: unknown;
}

/** A command on the connection `service`, which calls `/<id>` and is undone by `/<id>/undo`. */
export function command(id: string, { input = {}, ...rest }: Record<string, unknown> = {}): Step {
  const undo = rest.pivot ? {} : { undo: { connection: "service", path: `/${id}/undo` } };
  return { id, type: "command", call: { connection: "service", path: `/${id}`, input }, ...undo, ...rest };
}

export function approval(id: string, approver = "admin", rest: object = {}): Step {
  return { id, type: "approval", approvers: [{ type: "users", users: [approver] }], ...rest };
}

export interface SagaOptions extends Pick<AssentOptions, "config"> {
  script?: Script;
  /** Replaces parts of the flow, whose steps otherwise run in a row. */
  flow?: object;
  form?: Record<string, unknown>;
}

export interface Saga {
  assent: Assent;
  admin: Client;
  service: ScriptedService;
  id: string;
  deploy(steps: Step[], flow?: object): Promise<unknown>;
  /** Runs due jobs, once for each round, with no wait between retries. Gives the request as it then is. */
  work(rounds?: number): Promise<Outputs["processInstance"]["detail"]>;
  /** Moves Assent's clock, and not the database's. */
  advance(minutes: number): void;
  trace(reader?: string): Promise<Outputs["serviceCall"]["trace"]>;
}

/** A request that `ann` has just started, on an Assent and a service of its own. No job has run yet. */
export async function startSaga(steps: Step[], { script, flow, form = {}, config }: SagaOptions = {}): Promise<Saga> {
  let aheadMs = 0;
  const now = (): number => Date.now() + aheadMs;
  const people = ["ann", "bob"].map((username) => ({ username, name: username }));
  const assent = await testAssent({ people, config, now, poolSize: 5 });
  onTestFinished(() => assent.worker.stop());
  const admin = assent.as("admin");
  const service = await scriptedService(script);
  await admin.connection.save({ name: "service", baseUrl: service.url });

  const deploy: Saga["deploy"] = (steps, flow) =>
    admin.processDefine.deploy({ content: { ...inARow(steps), ...flow } });
  await deploy(steps, flow);
  const { id } = await assent.as("ann").processInstance.startAndExecute({ flow: "saga", form });

  return {
    assent,
    admin,
    service,
    id,
    deploy,
    async work(rounds = 5) {
      for (let round = 0; round < rounds; round++) await assent.worker.runDue(now());
      return admin.processInstance.detail({ id });
    },
    advance(minutes) {
      aheadMs += minutes * 60_000;
    },
    trace: (reader = "admin") => assent.as(reader).serviceCall.trace({ id }),
  };
}

function inARow(steps: Step[]): object {
  const nodes = [{ id: "start", type: "start" }, ...steps, { id: "end", type: "end" }];
  const edges = nodes.slice(1).map(({ id }, index) => ({ from: nodes[index]?.id, to: id }));
  const form = ["note", "account"].map((key) => ({ key, type: "text", label: key }));
  return { format: 1, name: "saga", title: "Saga", form, nodes, edges };
}
