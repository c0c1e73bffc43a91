import type { ServerResponse } from "node:http";

export function reply(response: ServerResponse, status: number, body: object): void {
  // Without `writeHead`, Node sends the length instead of chunks.
  response.statusCode = status;
  response.setHeader("Content-Type", "application/json").end(JSON.stringify(body));
}
