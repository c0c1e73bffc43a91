import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Http2Server } from "node:http2";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../../server/machine/free-port";
import { forkServer, poster } from "./http";
import { listening, type Order, sagaContender, stepCaller } from "./saga-http";
import { type Contender, type Setting, sagaSteps } from "./workloads";

export function restateContender(setting: Setting): Promise<Contender> {
  return sagaContender(async (service) => {
    const { ingress, admin } = await startRestate(setting.restate ?? "");
    await admin("/deployments", { uri: await forkServer("restate", { ...setting, service }) });
    return {
      start: (order) => ingress("/purchase/run/send", order, { "idempotency-key": order.reference }),
      async finished() {
        const query = "SELECT count(*) AS sagas FROM sys_invocation_status WHERE completion_result = 'success'";
        const { rows } = await admin<{ rows: { sagas: number }[] }>(
          "/query",
          { query },
          { accept: "application/json" },
        );
        return rows[0]?.sagas ?? 0;
      },
    };
  });
}

/** The workflow, in the process of its own that Restate calls. */
export function serveRestate({ restate = "", service = "" }: Setting): Promise<Http2Server> {
  // The SDK needs this, and Node 20 lacks it.
  Object.assign(Promise, {
    withResolvers(): object {
      const resolvers = {};
      const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
      return Object.assign(resolvers, { promise });
    },
  });
  process.env.RESTATE_LOGGING = "ERROR";
  const sdk = createRequire(join(restate, "package.json"))("@restatedev/restate-sdk");
  const call = stepCaller(service);
  async function run(
    context: { run(name: string, step: () => unknown): Promise<unknown> },
    order: Order,
  ): Promise<void> {
    for (const step of sagaSteps) await context.run(step, () => call(step, order));
  }
  const services = [sdk.service({ name: "purchase", handlers: { run } })];
  return listening(createServer(sdk.createEndpointHandler({ services })));
}

/** Starts a server that lasts as long as this process. It flushes every commit to disk, which is its default. */
async function startRestate(folder: string): Promise<Record<"ingress" | "admin", ReturnType<typeof poster>>> {
  const data = mkdtempSync(join(tmpdir(), "restate-"));
  const [fabric, ingress, admin] = [await freePort(), await freePort(), await freePort()];
  const config = `
    base-dir = "${data}"
    disable-telemetry = true
    log-filter = "error"
    default-num-partitions = 2
    rocksdb-total-memory-size = "512 MiB"
    bind-ip = "127.0.0.1"
    advertised-host = "127.0.0.1"
    bind-port = ${fabric}
    ingress.bind-address = "127.0.0.1:${ingress}"
    admin.bind-address = "127.0.0.1:${admin}"`;
  writeFileSync(join(data, "restate.toml"), config);
  const program = `node_modules/@restatedev/restate-server-${process.platform}-${process.arch}/bin/restate-server`;
  const server = spawn(join(folder, program), ["--no-logo", "--config-file", join(data, "restate.toml")], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  process.once("exit", () => {
    server.kill("SIGKILL");
    rmSync(data, { recursive: true, force: true, maxRetries: 5 });
  });

  while (
    !(await fetch(`http://127.0.0.1:${ingress}/restate/health`).then(
      ({ ok }) => ok,
      () => false,
    ))
  ) {
    if (server.exitCode !== null) throw new Error("Restate stopped before it was ready");
    await sleep(200);
  }
  return { ingress: poster(`http://127.0.0.1:${ingress}`), admin: poster(`http://127.0.0.1:${admin}`) };
}
