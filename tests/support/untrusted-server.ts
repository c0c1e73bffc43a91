import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./scratch";

/** The URL of an HTTPS server on loopback, for one test. It has signed its own certificate. */
export async function untrustedServer(): Promise<string> {
  const file = join(scratchFolder(), "server.pem");
  const words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...words, "-keyout", file, "-out", `${file}.crt`], { stdio: "ignore" });
  const server = createServer({ key: readFileSync(file), cert: readFileSync(`${file}.crt`) }, (_, reply) =>
    reply.end(),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
