import type { Endpoint, Reply } from "./call-job";

/** These come from the service's own rules. A 401 or a 404 may come from a gateway that never asked it. */
const conclusiveStatuses = [400, 402, 422];

/** Classes a reply that is not a success. */
export function classify({ refusedOn, retryOn }: Endpoint, { status, headers }: Response): Reply {
  if (refusedOn?.includes(status)) return { outcome: "refused", conclusive: true };

  const retryAfterMs = retryAfter(headers.get("retry-after"));
  if (status === 429) return { outcome: "unsent", retryAfterMs };
  if (status < 400) return { outcome: "unknown", problem: "REDIRECTED", retryAfterMs };
  if (status === 408 || status === 409 || status >= 500 || retryOn?.includes(status)) {
    return { outcome: "unknown", retryAfterMs };
  }
  const replayed = headers.get("idempotent-replayed") === "true";
  return { outcome: "refused", conclusive: replayed || conclusiveStatuses.includes(status) };
}

/** The header holds whole seconds or a date. */
export function retryAfter(header: string | null): number | undefined {
  if (header === null) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1_000 : Date.parse(header) - Date.now();
  return ms > 0 ? ms : undefined;
}
