import type { TRPCLink } from "@trpc/client";
import { tap } from "@trpc/server/observable";
import type { AppRouter } from "@/server/api/routers/root";

interface Attempt {
  idempotencyKey: string;
  failed?: boolean;
}

/**
 * When a call has not succeeded and the same input is sent again, this reuses the first idempotency key, since only the
 * reply may have been lost. It does so even if the dialog was closed in between. After any success the screens show
 * what the failed calls did, so equal input is then a new call: "switch off, switch on, switch off" ends switched off.
 */
export function reuseKeysLink(): TRPCLink<AppRouter> {
  const attempts = new Map<string, Attempt>();
  return () =>
    ({ op, next }) => {
      const { idempotencyKey, ...input } = (op.input ?? {}) as Partial<Attempt>;
      if (!idempotencyKey) return next(op);

      const call = JSON.stringify([op.path, input]);
      const attempt: Attempt = { idempotencyKey: attempts.get(call)?.idempotencyKey ?? idempotencyKey };
      attempts.set(call, attempt);
      return next({ ...op, input: { ...input, ...attempt } }).pipe(
        tap({
          error() {
            attempt.failed = true;
          },
          next() {
            for (const [other, { failed, idempotencyKey }] of attempts) {
              if (failed || idempotencyKey === attempt.idempotencyKey) attempts.delete(other);
            }
          },
        }),
      );
    };
}

/** Reports each call that has ended. A failure counts too: it often means that the screen is out of date. */
export function settledLink(onSettled: (path: string, error?: unknown) => void): TRPCLink<AppRouter> {
  return () =>
    ({ op, next }) =>
      next(op).pipe(tap({ next: () => onSettled(op.path), error: (error) => onSettled(op.path, error) }));
}
