import type { IncomingMessage } from "node:http";

type IncomingRequest = Pick<IncomingMessage, "headers"> & { socket: { remoteAddress?: string } };

/** Whether the caller used HTTPS. Assent has no TLS of its own, so true also means that a proxy is in front. */
export function isHttps(request: IncomingRequest, publicUrl?: string): boolean {
  if (publicUrl) return publicUrl.startsWith("https:");
  return request.headers["x-forwarded-proto"] === "https" && isLocal(request);
}

/** Anyone can write `X-Forwarded-For`, so only the entry that our own proxy added is believed. */
export function callerAddress(request: IncomingRequest, publicUrl?: string): string | undefined {
  const isProxied = isHttps(request, publicUrl) || (publicUrl !== undefined && isLocal(request));
  const forwarded = isProxied && request.headers["x-forwarded-for"]?.toString().split(",").at(-1)?.trim();
  if (!forwarded) return request.socket.remoteAddress;
  // Some proxies add the port, which would make each connection a new caller.
  return forwarded.replace(/^\[(.+)\](:\d+)?$/, "$1").replace(/^([\d.]+):\d+$/, "$1");
}

function isLocal({ socket }: IncomingRequest): boolean {
  return /^(::1$|(::ffff:)?127\.)/.test(socket.remoteAddress ?? "");
}
