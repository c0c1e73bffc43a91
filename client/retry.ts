export interface RetryOptions {
  /** How often a call is sent again after a failure that may pass. Default: 6, over about 20 seconds. */
  retries?: number;
}

const firstDelayMs = 500;
const maxDelayMs = 15_000;
/** A longer `Retry-After` is the caller's to wait out. */
const maxRetryAfterMs = 60_000;
const passing = [408, 502, 503, 504];

/** Sends again when there is no answer, or one that says to. That is safe because each mutation has a key. */
export function retrying(send: typeof fetch, { retries = 6 }: RetryOptions): typeof fetch {
  return async (url, init) => {
    for (let failures = 0; failures < retries; failures++) {
      const response = await send(url, init).catch(() => undefined);
      const askedMs = retryAfterMs(response);
      // Assent's own 429s, such as for a second nudge, are final.
      const mayPass = !response || passing.includes(response.status) || (response.status === 429 && askedMs >= 0);
      if (response && (!mayPass || askedMs > maxRetryAfterMs)) return response;
      await response?.body?.cancel();
      const ceiling = Math.min(maxDelayMs, firstDelayMs * 2 ** failures);
      await pause(Math.max(askedMs, (ceiling * (1 + Math.random())) / 2), init?.signal);
    }
    return send(url, init);
  };
}

/** Reads the whole reply in time, so that one which breaks off or stalls counts as no answer. */
export function whole(send: typeof fetch, timeoutMs: number): typeof fetch {
  return async (url, init) => {
    const signal = AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(init?.signal ? [init.signal] : [])]);
    const response = await send(url, { ...init, signal });
    return new Response(await response.arrayBuffer(), response);
  };
}

/** Rejects as soon as `signal` aborts. */
export function pause(ms: number, signal?: AbortSignal | null): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      if (signal?.aborted) reject(signal.reason);
      else resolve();
    }
  });
}

/** The header holds whole seconds or a date. Without one that can be read, this is -1. */
function retryAfterMs(response?: Response): number {
  const header = response?.headers.get("retry-after") ?? "";
  const ms = /^\d+$/.test(header) ? Number(header) * 1_000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? -1 : Math.max(0, ms);
}
