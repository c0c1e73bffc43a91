import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "amqplib";
import { freePort } from "../../server/machine/free-port";
import type { Requirement } from "../../server/machine/install";
import { findProgram, pathFolders } from "../../server/machine/programs";

export const rabbitmq: Requirement = {
  name: "RabbitMQ",
  // Debian's wrapper on the PATH switches to the system's user and log folder, so its real script comes first.
  find: () => findProgram(["rabbitmq-server"], ["/usr/lib/rabbitmq/bin", ...pathFolders()]),
  apt: ["rabbitmq-server"],
  brew: ["rabbitmq"],
  otherwise: "put rabbitmq-server on the PATH",
};

/** A broker for one test run: on loopback, with its own ports, folder and Erlang port mapper. */
export async function startBroker(): Promise<{ url: string; stop(): Promise<void> }> {
  const program = rabbitmq.find();
  if (!program) throw new Error('RabbitMQ is missing: "npm run test:rabbitmq" installs it.');
  const folder = await mkdtemp(join(tmpdir(), "assent-rabbitmq-"));
  const [port, mapperPort, clusterPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const inFolder = (name: string): string => join(folder, name);
  await writeFile(inFolder("rabbitmq.conf"), `listeners.tcp.only = 127.0.0.1:${port}\n`);
  await writeFile(inFolder("plugins"), "[].\n");

  const env: NodeJS.ProcessEnv = {
    NODE_ENV: "test",
    PATH: process.env.PATH,
    HOME: folder,
    LANG: "C.UTF-8",
    ERL_EPMD_ADDRESS: "127.0.0.1",
    ERL_EPMD_PORT: `${mapperPort}`,
    RABBITMQ_NODENAME: `assent${port}@localhost`,
    RABBITMQ_DIST_PORT: `${clusterPort}`,
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: "-kernel inet_dist_use_interface {127,0,0,1} +sbwt none",
    RABBITMQ_CONF_ENV_FILE: inFolder("no-env.conf"),
    RABBITMQ_CONFIG_FILE: inFolder("rabbitmq.conf"),
    RABBITMQ_CONFIG_FILES: inFolder("conf.d"),
    RABBITMQ_ADVANCED_CONFIG_FILE: inFolder("advanced.config"),
    RABBITMQ_ENABLED_PLUGINS_FILE: inFolder("plugins"),
    RABBITMQ_MNESIA_BASE: inFolder("data"),
    RABBITMQ_LOG_BASE: inFolder("log"),
  };
  // Erlang would otherwise start a port mapper that outlives the test.
  const mapper = spawn("epmd", [], { env, stdio: "ignore" });
  const broker = spawn(program, [], { env, cwd: folder, stdio: ["ignore", "ignore", "inherit"] });

  async function stop(): Promise<void> {
    await end(broker);
    await end(mapper);
    await rm(folder, { recursive: true });
  }

  const url = `amqp://127.0.0.1:${port}`;
  for (const deadline = Date.now() + 120_000; Date.now() < deadline && broker.exitCode === null; await sleep(250)) {
    const connection = await connect(url).catch(() => undefined);
    if (!connection) continue;
    await connection.close();
    return { url, stop };
  }
  await stop();
  throw new Error("RabbitMQ did not start");
}

async function end(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, "exit");
}
