import { once } from "node:events";
import { createServer, request as forward, type IncomingMessage } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { pipeline } from "node:stream";
import { onTestFinished } from "vitest";

/** A forward proxy for one test, which reaches loopback only. With `login`, as `user:password`, it asks for that. */
export async function forwardProxy(login?: string): Promise<{ url: string; seen: string[] }> {
  const seen: string[] = [];
  const host = "127.0.0.1";
  function admits({ method, url, headers }: IncomingMessage): boolean {
    seen.push(`${method} ${url}`);
    return !login || headers["proxy-authorization"] === `Basic ${btoa(login)}`;
  }

  const server = createServer((request, response) => {
    if (!admits(request)) return void response.writeHead(407).end();
    const { port, pathname, search } = new URL(request.url ?? "");
    const onward = forward({ host, port, path: pathname + search, method: request.method, headers: request.headers });
    onward.on("response", (reply) => reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)));
    onward.on("error", () => response.writeHead(502).end());
    request.pipe(onward);
  });
  server.on("connect", (request, socket) => {
    if (!admits(request)) return void socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    const onward = connect(Number(request.url?.split(":")[1]), host, () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    pipeline(socket, onward, socket, () => {});
  });
  await once(server.listen(0, host), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://${host}:${(server.address() as AddressInfo).port}`, seen };
}
