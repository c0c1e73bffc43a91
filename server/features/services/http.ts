import { isConfinedPath } from "../../core/definition/service";
import type { CallJob, Endpoint, Envelope, Reply } from "./call-job";
import { networkFailure } from "./network-failure";
import { maxReplyBytes, readMessage, readOutput, unreadable } from "./output";
import { readBody } from "./reply-body";
import { classify, repeatIn } from "./status";

export interface OpenConnection {
  baseUrl: string;
  headers: Record<string, string>;
}

/** Masking anything shorter would garble ordinary replies. */
const shortestSecret = 8;

/** Makes one attempt over HTTP. It never throws. */
export async function post(
  connection: OpenConnection,
  endpoint: Endpoint,
  callJob: CallJob,
  envelope: Envelope,
): Promise<Reply> {
  if (!isConfinedPath(endpoint.path)) {
    const message = `The path leaves the base URL of connection "${endpoint.connection}"`;
    return { outcome: "unsent", blocked: true, problem: "BAD_PATH", message };
  }

  const url = connection.baseUrl.replace(/\/$/, "") + endpoint.path;
  const { key, undoes, replyToken, signal } = envelope;
  const headers = {
    ...connection.headers,
    "content-type": "application/json",
    "idempotency-key": key,
    ...(undoes && { "assent-undoes": undoes }),
    ...(replyToken && { "assent-reply-token": replyToken }),
  };
  const secrets = [...Object.values(connection.headers), replyToken ?? ""]
    .flatMap((value) => [value, ...value.split(" ")])
    .filter((secret) => secret.length >= shortestSecret);

  try {
    const began = performance.now();
    const response = await fetch(url, { method: "POST", headers, body: callJob.body, redirect: "manual", signal });
    const { text, flaw } = await readBody(response, maxReplyBytes);
    const facts = { status: response.status, repeat: repeatIn(response, text, performance.now() - began) };
    if (!response.ok)
      return { ...classify(endpoint, response), ...facts, message: readMessage(wordsIn(text), secrets) };
    if (callJob.repliesLater) return { outcome: "accepted", ...facts };
    return { ...(flaw ? unreadable(flaw) : readOutput(text, secrets)), ...facts };
  } catch (error) {
    return networkFailure(error);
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
