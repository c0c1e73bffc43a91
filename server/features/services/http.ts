import { isConfinedPath } from "../../core/definition/service";
import type { CallJob, Endpoint, Envelope, Reply } from "./call-job";
import { maxReplyBytes, readMessage, readOutput, tooLarge } from "./output";
import { classify } from "./status";

export interface Line {
  baseUrl: string;
  headers: Record<string, string>;
}

/** Failures that come before any byte of the request is sent. */
const unreachable = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];
/** Masking anything shorter would garble ordinary replies. */
const shortestSecret = 8;

/** Makes one attempt over HTTP. It never throws. */
export async function post(line: Line, endpoint: Endpoint, callJob: CallJob, envelope: Envelope): Promise<Reply> {
  if (!isConfinedPath(endpoint.path)) {
    const message = `The path leaves the base URL of connection "${endpoint.connection}"`;
    return { outcome: "refused", conclusive: false, problem: "BAD_PATH", message };
  }

  const url = line.baseUrl.replace(/\/$/, "") + endpoint.path;
  const { key, undoes, replyToken, signal } = envelope;
  const headers = {
    ...line.headers,
    "content-type": "application/json",
    "idempotency-key": key,
    ...(undoes && { "assent-undoes": undoes }),
    ...(replyToken && { "assent-reply-token": replyToken }),
  };
  const secrets = [...Object.values(line.headers), replyToken ?? ""]
    .flatMap((value) => [value, ...value.split(" ")])
    .filter((secret) => secret.length >= shortestSecret);

  try {
    const response = await fetch(url, { method: "POST", headers, body: callJob.body, redirect: "manual", signal });
    const { status } = response;
    const text = await readCapped(response);
    if (!response.ok)
      return { ...classify(endpoint, response), status, message: readMessage(wordsIn(text ?? ""), secrets) };
    if (callJob.repliesLater) return { outcome: "accepted", status };
    return { ...(text === undefined ? tooLarge : readOutput(text, secrets)), status };
  } catch (error) {
    // Only the code is kept: the error's text names internal hosts.
    const code = (error as { cause?: { code?: string } } | undefined)?.cause?.code;
    if (code && unreachable.includes(code)) return { outcome: "unsent", problem: "UNREACHABLE", message: code };
    return { outcome: "unknown", problem: "BROKEN_OFF", message: code };
  }
}

/** The sentence in a JSON error, such as RFC 9457's `detail`. Any other body is taken as it is. */
function wordsIn(body: string): string {
  try {
    const error = JSON.parse(body);
    return [error, error.detail, error.message, error.error].find((words) => typeof words === "string") ?? body;
  } catch {
    return body;
  }
}

async function readCapped({ body }: Response): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxReplyBytes) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
