import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { selfSigned } from "./certificate";
import { scratchFolder } from "./scratch";

/** The URL of an HTTPS server on loopback, for one test. It has signed its own certificate. */
export async function untrustedServer(certificate = selfSigned(scratchFolder())): Promise<string> {
  const server = createServer(certificate, (_, reply) => reply.end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
