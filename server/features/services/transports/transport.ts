import type { HttpHeaders } from "../../../machine/http-client";
import type { Reply } from "../call-job";
import type { TransportProblem } from "../transport-problem";

/** One call or undo, as every transport gets it. */
export interface Call {
  /** `POST` if left out. Only HTTP has methods. */
  method?: string;
  /** Below the connection's base URL. It is final: already encoded, and with its query. */
  path?: string;
  /** JSON text. */
  body?: string;
  /** The idempotency key. A request that belongs to no step has none. */
  key?: string;
  /** On an undo, the key of the call to undo. */
  undoes?: string;
  /** Present if the service replies later. Handing the call over then counts only as `accepted`. */
  replyToken?: string;
  /** The id of the request, by which a broker keeps a call and its undo in order. */
  request?: string;
  /** The largest reply to read, if that is not the limit for a step. */
  maxBytes?: number;
  refusedOn?: number[];
  retryOn?: number[];
}

export interface Attempt {
  /** Aborts when nobody waits for the reply any longer. Nothing may be sent after that. */
  signal: AbortSignal;
  /** The transport calls this just before the call leaves. An attempt that is cut short earlier had no effect. */
  onSend(): void;
}

export type Unanswered = Extract<Reply, { outcome: "unsent" | "unknown" }>;

export type TransportReply = Reply & { headers?: HttpHeaders };

/** Carries calls to a service: over HTTP, through a broker, or to an executor in this process. */
export interface Transport {
  /** Whether the service always replies later, as one behind a broker does, whatever the step says. */
  readonly repliesLater?: boolean;
  /** Makes one attempt. It never throws: every failure is a reply. */
  send(call: Call, attempt: Attempt): Promise<TransportReply>;
}

export interface ConnectionTransport extends Transport {
  /** Reaches the service and signs in, but changes nothing there. A failure has a `problem`. */
  test(attempt: Attempt): Promise<Reply>;
  /** Lets the attempts that are under way end first. */
  close(): Promise<void>;
}

/** The least wait after a password or a secret was turned away. Many tries with a wrong one can lock an account. */
export const lockoutWaitMs = 300_000;

/** What goes with a call beside its body. */
export function headersOf({ key, undoes, replyToken }: Call): Record<string, string> {
  const headers: Record<string, string> = {};
  if (key) headers["idempotency-key"] = key;
  if (undoes) headers["assent-undoes"] = undoes;
  if (replyToken) headers["assent-reply-token"] = replyToken;
  return headers;
}

/** The reply when the set-up is at fault, so that nothing can be sent until someone has put it right. */
export function blocked(problem: TransportProblem, message?: string): Unanswered {
  return { outcome: "unsent", problem, message, blocked: true };
}

/** Makes an attempt, and stops waiting at the timeout or when `outer` aborts, whether or not `send` heeds its signal. */
export function inTime(
  timeoutMs: number,
  outer: AbortSignal | undefined,
  send: (attempt: Attempt) => Promise<TransportReply>,
): Promise<TransportReply> {
  if (outer?.aborted) return Promise.resolve({ outcome: "unsent", problem: "BROKEN_OFF" });
  const abort = new AbortController();
  let outcome: "unsent" | "unknown" = "unsent";
  const onSend = (): void => {
    outcome = "unknown";
  };

  return new Promise((resolve, reject) => {
    const stopWatching = (): void => {
      clearTimeout(timer);
      outer?.removeEventListener("abort", breakOff);
    };
    const cutShort = (problem: TransportProblem): void => {
      resolve({ outcome, problem });
      stopWatching();
      abort.abort();
    };
    const breakOff = (): void => cutShort("BROKEN_OFF");
    const timer = setTimeout(cutShort, timeoutMs, "TIMEOUT");
    outer?.addEventListener("abort", breakOff);
    send({ signal: abort.signal, onSend }).then(resolve, reject).finally(stopWatching);
  });
}
