import type { IncomingMessage } from "node:http";
import { decodeBody } from "../../machine/http-text";
import { refusal } from "../refusals";

export interface BodyLimit {
  megabytes: number;
  /**
   * JSON values. Size alone is not enough: parsed, `{},` takes twenty times its length in memory, and a validation
   * error for it takes more still.
   */
  values: number;
}

export const bodyLimits = {
  usual: { megabytes: 8, values: 100_000 },
  /** For `directory.import`, whose validation stops after a few faulty entries. */
  people: { megabytes: 8, values: 500_000 },
  /** For a table's rows, which must come in one call to be saved all or nothing. */
  rows: { megabytes: 40, values: 3_000_000 },
} satisfies Record<string, BodyLimit>;

/**
 * Reads the whole body. It gives a refusal instead as soon as the body passes the limit, or if it is not in the charset
 * that it declares. tRPC would read it only when a procedure asks for its input, which would let a slow sender hold a
 * transaction open.
 */
export function readBody(request: IncomingMessage, limit = bodyLimits.usual): Promise<string | Error> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= limit.megabytes * 2 ** 20) return void chunks.push(chunk);
      chunks.length = 0;
      resolve(bodyTooLarge(limit));
    });
    request.once("end", () => {
      const body = Buffer.concat(chunks.splice(0));
      if (hasMoreValues(body, limit.values)) resolve(bodyTooLarge(limit));
      else resolve(decodeBody(body, request.headers["content-type"]) ?? bodyUnreadable());
    });
    request.once("error", reject);
  });
}

function bodyUnreadable(): Error {
  return refusal(
    "BODY_UNREADABLE",
    "The body cannot be read as text. Send UTF-8, or name its charset in Content-Type.",
  );
}

function bodyTooLarge({ megabytes, values }: BodyLimit): Error {
  return refusal("BODY_TOO_LARGE", `This call may send at most ${megabytes} MB, with ${values} values.`);
}

/**
 * Estimates the values by counting commas and opening brackets, inside strings too, since a flow may be sent as a
 * string.
 */
function hasMoreValues(body: Buffer, most: number): boolean {
  if (body.length <= most) return false;
  let values = 0;
  for (const mark of Buffer.from(",[{")) {
    for (let at = body.indexOf(mark); at >= 0 && values <= most; at = body.indexOf(mark, at + 1)) values++;
  }
  return values > most;
}
