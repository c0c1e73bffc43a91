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
import { selfSigned } from "./certificate";

export const rabbitmq: Requirement = {
  name: "RabbitMQ",
  // Debian's wrapper on the PATH switches to the system's user and log folder, so its real script comes first.
  find: () => findProgram(["rabbitmq-server"], ["/usr/lib/rabbitmq/bin", ...pathFolders()]),
  apt: ["rabbitmq-server"],
  brew: ["rabbitmq"],
  otherwise: "put rabbitmq-server on the PATH",
};

export interface RabbitServer {
  url: string;
  /** The same broker over TLS, and the certificate that it has signed itself. */
  tls: { url: string; ca: string };
  /** Ends the broker, runs `meanwhile`, and starts it again on the same ports and data. */
  restart(signal: "SIGTERM" | "SIGKILL", meanwhile?: () => Promise<unknown>): Promise<void>;
  stop(): Promise<void>;
}

/** A broker for one run: on loopback, with its own ports, folder and Erlang port mapper. */
export async function startRabbitmq(): Promise<RabbitServer> {
  const program = rabbitmq.find();
  if (!program) throw new Error('RabbitMQ is missing: "npm run test:rabbitmq" installs it.');
  const folder = await mkdtemp(join(tmpdir(), "assent-rabbitmq-"));
  const [port, tlsPort, mapperPort, clusterPort] = await Promise.all([freePort(), freePort(), freePort(), freePort()]);
  const inFolder = (name: string): string => join(folder, name);
  const { cert } = selfSigned(folder);
  const settings = [
    `listeners.tcp.only = 127.0.0.1:${port}`,
    `listeners.ssl.only = 127.0.0.1:${tlsPort}`,
    `ssl_options.certfile = ${inFolder("cert.pem")}`,
    `ssl_options.keyfile = ${inFolder("key.pem")}`,
  ];
  await writeFile(inFolder("rabbitmq.conf"), `${settings.join("\n")}\n`);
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
    // With this, the script becomes the broker instead of starting it, so that a signal reaches the broker itself.
    RABBITMQ_ALLOW_INPUT: "true",
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: "-noinput -kernel inet_dist_use_interface {127,0,0,1} +sbwt none",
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
  const url = `amqp://127.0.0.1:${port}`;
  let broker: ChildProcess | undefined;
  let stopped = false;
  const killBoth = (): void => void [broker?.kill("SIGKILL"), mapper.kill()];
  process.once("exit", killBoth);

  async function start(program: string): Promise<void> {
    if (stopped) return;
    const child = spawn(program, [], { env, cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
    broker = child;
    for (const deadline = Date.now() + 120_000; Date.now() < deadline && child.exitCode === null; await sleep(250)) {
      const connection = await connect(url).catch(() => undefined);
      if (connection || stopped) return connection?.close();
    }
    await stop();
    throw new Error("RabbitMQ did not start");
  }

  async function stop(): Promise<void> {
    stopped = true;
    process.off("exit", killBoth);
    await end(broker, "SIGKILL");
    await end(mapper, "SIGTERM");
    await rm(folder, { recursive: true, force: true });
  }

  await start(program);
  return {
    url,
    tls: { url: `amqps://127.0.0.1:${tlsPort}`, ca: cert },
    async restart(signal, meanwhile): Promise<void> {
      await end(broker, signal);
      try {
        await meanwhile?.();
      } finally {
        await start(program);
      }
    },
    stop,
  };
}

async function end(child: ChildProcess | undefined, signal: NodeJS.Signals): Promise<void> {
  if (child?.kill(signal)) await once(child, "exit");
}
