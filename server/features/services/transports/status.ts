import type { HttpFailure, HttpHeaders, HttpResponse } from "../../../machine/http-client";
import type { Repeat, Reply } from "../call-job";
import type { Call, Unanswered } from "./transport";

/** Statuses that mean the service's own rules refused the call. A 401 or a 404 may come from a gateway instead. */
const businessStatuses = [400, 402, 422];
/** The service did nothing, and asks to be called later. */
const busyStatuses = [423, 425, 429];
/** How Assent's `idempotent` helper, Stripe and the IETF draft each say that a key was reused with another body. */
const mismatch = /This key was used with another body|idempotency_error|Idempotency-Key is already used/i;

/** Classifies a reply that is not a success. */
export function classify({ refusedOn, retryOn }: Call, { status, headers }: HttpResponse): Reply {
  if (refusedOn?.includes(status)) return { outcome: "refused" };

  const retryAfterMs = retryAfter(headers["retry-after"]);
  if (busyStatuses.includes(status)) return { outcome: "unsent", retryAfterMs };
  if (status === 408 || status === 409 || status >= 500 || retryOn?.includes(status)) {
    return { outcome: "unknown", retryAfterMs };
  }
  // A service may answer 303 after doing the work.
  if (status < 400) return { outcome: "unknown", problem: "REDIRECTED", retryAfterMs, blocked: true };
  const isOwnAnswer = isReplayed(headers) || headers["assent-refused"] === "true";
  if (isOwnAnswer || businessStatuses.includes(status)) return { outcome: "refused" };
  return { outcome: "unsent", retryAfterMs, blocked: true };
}

/** Classifies a request that got no reply. */
export function unanswered({ problem, code }: HttpFailure): Unanswered {
  if (problem === "BROKEN_OFF") return { outcome: "unknown", problem, message: code };
  const isSetUp = problem === "TLS_FAILED" || problem === "PROXY_REFUSED";
  return { outcome: "unsent", problem, message: code, ...(isSetUp && { blocked: true }) };
}

/** Whether the reply shows that the service knew the key before this attempt, which has taken `elapsedMs` so far. */
export function repeatIn({ status, headers }: HttpResponse, body: string, elapsedMs: number): Repeat | undefined {
  if (!isReplayed(headers)) return status >= 400 && status < 500 && mismatch.test(body) ? "mismatch" : undefined;
  if (status === 410) return "undone";
  // A proxy may deliver one attempt twice. If the stored answer is younger than this attempt, it is not an earlier
  // call's.
  const ageMs = headers["assent-replay-age-ms"];
  return ageMs !== undefined && Number(ageMs) <= elapsedMs ? undefined : "replayed";
}

function isReplayed(headers: HttpHeaders): boolean {
  return headers["idempotent-replayed"] === "true";
}

/** The header holds whole seconds or a date. */
export function retryAfter(header: string | undefined): number | undefined {
  if (header === undefined) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1_000 : Date.parse(header) - Date.now();
  return ms > 0 ? ms : undefined;
}
