import { isRecord } from "../../../core/definition/plain-json";
import { HttpClient, type HttpFailure, type HttpResponse } from "../../../machine/http-client";
import type { Reply } from "../call-job";
import { readMessage } from "../output";
import { retryAfter, unanswered } from "./status";
import { lockoutWaitMs } from "./transport";

export interface ClientCredentials {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope?: string;
}

const timeoutMs = 30_000;
/** A token is renewed this long before it expires, or after half of its life if that is later. */
const marginMs = 60_000;

export function basicAuthorization(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
}

/** Gets OAuth2 access tokens with the client credentials grant (RFC 6749, section 4.4), and keeps the current one. */
export class AccessTokens {
  private readonly client: HttpClient;
  private readonly path: string;
  private current?: { token: string; renewAt: number };
  private fetching?: Promise<string | Reply>;
  /** Servers take the client's secret in a header or in the body, and do not say which. This is the way that worked. */
  private secretIn?: "header" | "body";

  constructor(
    private readonly credentials: ClientCredentials,
    ca?: string | null,
  ) {
    const url = new URL(credentials.tokenUrl);
    this.client = new HttpClient(url, ca);
    this.path = url.pathname + url.search;
  }

  /**
   * A token, or the reason why there is none. Callers that wait at the same time share one fetch. `rejected` is a token
   * that the service has just turned away, and is replaced unless another call has replaced it already.
   */
  get(rejected?: string): string | Promise<string | Reply> {
    const { current } = this;
    if (current && current.token !== rejected && Date.now() < current.renewAt) return current.token;
    this.current = undefined;
    this.fetching ??= this.fetch().finally(() => {
      this.fetching = undefined;
    });
    return this.fetching;
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async fetch(): Promise<string | Reply> {
    const askedAt = Date.now();
    let secretIn = this.secretIn ?? "header";
    let response = await this.ask(secretIn);
    if (!this.secretIn && "status" in response && [400, 401, 403].includes(response.status)) {
      secretIn = "body";
      response = await this.ask(secretIn);
    }
    if ("problem" in response) {
      const { problem, blocked } = unanswered(response);
      const cause = { outcome: "unsent", message: response.code } as const;
      return blocked ? { ...cause, problem, blocked } : { ...cause, problem: "TOKEN_UNAVAILABLE" };
    }

    const said = jsonIn(response);
    const token = said.access_token;
    if (response.status >= 300 || typeof token !== "string" || !/^[!-~]+$/.test(token)) {
      return this.refusal(response, said);
    }
    const lifeMs = Number(said.expires_in) * 1_000 || Number.POSITIVE_INFINITY;
    this.current = { token, renewAt: askedAt + Math.max(lifeMs - marginMs, lifeMs / 2) };
    this.secretIn = secretIn;
    return token;
  }

  private ask(secretIn: "header" | "body"): Promise<HttpResponse | HttpFailure> {
    const { clientId, clientSecret, scope } = this.credentials;
    const form = new URLSearchParams({
      grant_type: "client_credentials",
      ...(scope && { scope }),
      ...(secretIn === "body" && { client_id: clientId, client_secret: clientSecret }),
    });
    const headers = {
      accept: "application/json",
      "content-type": "application/x-www-form-urlencoded",
      ...(secretIn === "header" && { authorization: this.authorization }),
    };
    const signal = AbortSignal.timeout(timeoutMs);
    return this.client.send({ method: "POST", path: this.path, headers, body: `${form}`, signal, maxBytes: 100_000 });
  }

  private get authorization(): string {
    const { clientId, clientSecret } = this.credentials;
    return basicAuthorization(encodeURIComponent(clientId), encodeURIComponent(clientSecret));
  }

  /** Only the error's code is kept, such as `invalid_client`: its description may quote what was sent. */
  private refusal({ status, headers }: HttpResponse, { error }: Record<string, unknown>): Reply {
    const code = typeof error === "string" && /^[a-z_]{1,40}$/.test(error) ? ` ${error}` : "";
    const message = readMessage(`HTTP ${status}${code}`, [this.credentials.clientSecret]);
    if (status === 408 || status === 429 || status >= 500) {
      const retryAfterMs = retryAfter(headers["retry-after"]);
      return { outcome: "unsent", problem: "TOKEN_UNAVAILABLE", message, retryAfterMs };
    }
    return { outcome: "unsent", problem: "TOKEN_REFUSED", message, blocked: true, retryAfterMs: lockoutWaitMs };
  }
}

function jsonIn({ body }: HttpResponse): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(`${body}`);
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}
