import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Requirement } from "../../server/machine/install";
import { findProgram } from "../../server/machine/programs";

export const kcat: Requirement = {
  name: "kcat",
  find: () => findProgram(["kcat"]),
  apt: ["kcat"],
  brew: ["kcat"],
  otherwise: "put kcat on the PATH",
};

/**
 * Starts librdkafka's mock cluster, which speaks Kafka's protocol on a loopback port and keeps nothing on disk. It lives
 * inside a kcat producer that is given nothing to send.
 */
export async function startKafkaMock(): Promise<{ host: string; stop(): Promise<void> }> {
  const program = kcat.find();
  if (!program) throw new Error('kcat is missing: "npm run test:kafka" installs it.');
  // With a mock cluster, librdkafka ignores the broker's address.
  const child = spawn(program, ["-P", "-t", "idle", "-b", "", "-X", "test.mock.num.brokers=1"]);
  for await (const line of createInterface({ input: child.stderr })) {
    const host = line.match(/127\.0\.0\.1:\d+/)?.[0];
    if (!host) continue;
    child.stderr.resume();
    return {
      host,
      async stop(): Promise<void> {
        if (child.kill("SIGKILL")) await once(child, "exit");
      },
    };
  }
  throw new Error("The mock cluster did not start");
}
