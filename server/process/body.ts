import type { IncomingMessage } from "node:http";
import { refusal } from "./refusals";

const MAX_BODY_MB = 8;

/**
 * The whole body, or nothing as soon as it passes the limit. tRPC would read it only when a procedure asks for its
 * input, which lets a slow sender hold a transaction open.
 */
export function readBody(request: IncomingMessage): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_MB * 2 ** 20) return void chunks.push(chunk);
      chunks.length = 0;
      resolve(undefined);
    });
    request.once("end", () => resolve(Buffer.concat(chunks.splice(0)).toString()));
    request.once("error", reject);
  });
}

export function bodyTooLarge(): Error {
  return refusal("BODY_TOO_LARGE", `A call may send at most ${MAX_BODY_MB} MB.`);
}
