import type { IncomingMessage } from "node:http";
import { decodeBody } from "../../machine/http-text";
import { refusal } from "../refusals";

const MAX_BODY_MB = 8;
/**
 * The limit on JSON values in a body. Size alone is not enough: parsed, `{},` takes twenty times its length in memory,
 * and a validation error for it takes more still.
 */
const MAX_VALUES = 100_000;
/** A higher limit for `directory.import`, whose validation stops after a few faulty entries. */
export const MAX_IMPORTED_VALUES = 500_000;

/**
 * Reads the whole body. It gives a refusal instead as soon as the body passes the limit, or if it is not in the charset
 * that it declares. tRPC would read it only when a procedure asks for its input, which would let a slow sender hold a
 * transaction open.
 */
export function readBody(request: IncomingMessage, maxValues = MAX_VALUES): Promise<string | Error> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_MB * 2 ** 20) return void chunks.push(chunk);
      chunks.length = 0;
      resolve(bodyTooLarge());
    });
    request.once("end", () => {
      const body = Buffer.concat(chunks.splice(0));
      if (hasMoreValues(body, maxValues)) resolve(bodyTooLarge());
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

function bodyTooLarge(): Error {
  const values = `${MAX_VALUES} values (an import of people: ${MAX_IMPORTED_VALUES})`;
  return refusal("BODY_TOO_LARGE", `A call may send at most ${MAX_BODY_MB} MB, with ${values}.`);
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
