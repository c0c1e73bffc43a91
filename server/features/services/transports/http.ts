import { isConfinedPath } from "../../../core/definition/service";
import { HttpClient, type HttpResponse } from "../../../machine/http-client";
import { decodeBody } from "../../../machine/http-text";
import type { Reply } from "../call-job";
import type { OpenConnection } from "../connection-settings";
import { maxReplyBytes, readMessage, readOutput, secretsIn, unreadable } from "../output";
import type { TransportProblem } from "../transport-problem";
import { AccessTokens, basicAuthorization } from "./oauth";
import { classify, repeatIn, unanswered } from "./status";
import {
  type Attempt,
  blocked,
  type Call,
  type ConnectionTransport,
  headersOf,
  type TransportReply,
} from "./transport";

/** Characters that may stand in a request line as they are. */
const plainPath = /^[\w\-.~/%?&=+,;:@!$*()]*$/;

/** Calls a service over HTTP. All that does not change between calls is worked out once, in the constructor. */
export class HttpTransport implements ConnectionTransport {
  private readonly url: URL;
  private readonly client: HttpClient;
  private readonly basePath: string;
  private readonly headers: Record<string, string> = { accept: "application/json, */*;q=0.5" };
  private readonly secrets: string[];
  private readonly tokens?: AccessTokens;

  constructor({ baseUrl, headers, auth, ca }: OpenConnection) {
    this.url = new URL(baseUrl);
    this.client = new HttpClient(this.url, ca);
    this.basePath = this.url.pathname.replace(/\/$/, "");
    for (const [name, value] of Object.entries(headers)) this.headers[name.toLowerCase()] = value;

    const secrets = Object.values(headers);
    if (auth?.type === "basic") {
      this.headers.authorization = basicAuthorization(auth.username, auth.password);
      secrets.push(this.headers.authorization, auth.password);
    } else if (auth) {
      this.tokens = new AccessTokens(auth, ca);
      secrets.push(auth.clientSecret);
    }
    this.secrets = secretsIn(secrets);
  }

  async send(call: Call, attempt: Attempt): Promise<TransportReply> {
    const path = call.path ?? "/";
    // A query may hold anything, such as an address, since it cannot change which resource is called.
    if (!isConfinedPath(path.split("?", 1)[0] ?? "")) return blocked("BAD_PATH");
    return this.authorised(call, this.basePath + encoded(path), attempt);
  }

  /** Asks for the base URL itself. Most services have nothing there, so a 404 or a 405 passes. */
  async test(attempt: Attempt): Promise<Reply> {
    const reply = await this.authorised({ method: "GET" }, this.url.pathname, attempt);
    const { status, headers } = reply;
    if (status === undefined) return reply;
    const location = status >= 300 && status < 400 ? URL.parse(headers?.location ?? "", this.url.href) : null;
    const problem = location && location.origin !== this.url.origin ? "REDIRECTED" : statusProblem(status);
    return problem ? { ...blocked(problem), status } : { outcome: "applied", output: null, status };
  }

  async close(): Promise<void> {
    await Promise.all([this.client.close(), this.tokens?.close()]);
  }

  /** A 401 says that nothing was done, so the call is sent once more with a new token. */
  private async authorised(call: Call, path: string, attempt: Attempt): Promise<TransportReply> {
    if (!this.tokens) return this.exchange(call, path, attempt);
    const token = await this.tokens.get();
    if (typeof token !== "string") return token;
    const reply = await this.exchange(call, path, attempt, token);
    if (reply.status !== 401) return reply;
    const renewed = await this.tokens.get(token);
    return typeof renewed === "string" ? this.exchange(call, path, attempt, renewed) : renewed;
  }

  private async exchange(call: Call, path: string, attempt: Attempt, token?: string): Promise<TransportReply> {
    const { method = "POST", body, replyToken, maxBytes = maxReplyBytes } = call;
    const headers = { ...this.headers, ...headersOf(call) };
    if (body !== undefined) headers["content-type"] = "application/json";
    if (token) headers.authorization = `Bearer ${token}`;

    const began = performance.now();
    const response = await this.client.send({ method, path, headers, body, maxBytes, ...attempt });
    if ("problem" in response) return unanswered(response);
    const secrets = token || replyToken ? [...this.secrets, ...secretsIn([token, replyToken])] : this.secrets;
    return replyOf(call, response, secrets, performance.now() - began);
  }
}

function statusProblem(status: number): TransportProblem | undefined {
  if (status === 401) return "LOGIN_REFUSED";
  if (status === 403) return "FORBIDDEN";
  return status >= 500 && status !== 501 ? "SERVICE_FAILING" : undefined;
}

/** A path that a designer typed may hold spaces or Chinese, which a request line cannot. */
function encoded(path: string): string {
  if (plainPath.test(path)) return path;
  const { pathname, search } = new URL(`http://host${path}`);
  return pathname + search;
}

function replyOf(call: Call, response: HttpResponse, secrets: string[], elapsedMs: number): TransportReply {
  const { status, headers, body } = response;
  const text = body && decodeBody(body, headers["content-type"]);
  const words = text ?? body?.toString() ?? "";
  const facts = { status, headers, repeat: repeatIn(response, words, elapsedMs) };
  if (status >= 300) return { ...classify(call, response), ...facts, message: readMessage(sentenceIn(words), secrets) };
  if (call.replyToken) return { outcome: "accepted", ...facts };
  if (text === undefined) return { ...unreadable(body ? "REPLY_UNREADABLE" : "REPLY_TOO_LARGE"), ...facts };
  return { ...readOutput(text, secrets, call.maxBytes), ...facts };
}

/** The sentence in a JSON error, such as RFC 9457's `detail`. Any other body is taken as it is. */
function sentenceIn(body: string): string {
  try {
    const error = JSON.parse(body);
    return [error, error.detail, error.message, error.error].find((words) => typeof words === "string") ?? body;
  } catch {
    return body;
  }
}
