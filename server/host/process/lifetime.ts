import { SetupError } from "../../machine/setup-error";

const STOP_WITHIN_MS = 30_000;

export interface Lifetime {
  /** Opens something that must be closed when the process stops, even if it stops while that is opening. */
  hold<T>(open: () => T | Promise<T>, close?: (opened: T) => unknown): Promise<T>;
  stop(): void;
  /** Stops the process with this error. */
  fail(error: unknown): void;
  stopping: AbortSignal;
}

/** Runs `start`, waits for a signal or a failure, then closes what is held, newest first. */
export async function runUntilStopped(start: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const closers: (() => Promise<unknown>)[] = [];
  const stopping = new AbortController();

  try {
    await new Promise<void>((stop, fail) => {
      // The handlers are never removed, because one Ctrl-C arrives twice: from the terminal, and passed on by npm.
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop());
      start({
        stop,
        fail,
        stopping: stopping.signal,
        async hold(open, close) {
          stopping.signal.throwIfAborted();
          const opening = Promise.resolve(open());
          closers.unshift(() => opening.then(close, () => {}));
          return opening;
        },
      }).catch(fail);
    });
  } finally {
    stopping.abort();
    setTimeout(giveUp, STOP_WITHIN_MS).unref();
    for (const close of closers) await close().catch(console.error);
  }
}

/** Like `runUntilStopped`, for work that ends by itself. Returns its result. */
export async function runToEnd<Result>(work: (lifetime: Lifetime) => Promise<Result>): Promise<Result> {
  let ended: { result: Result } | undefined;
  await runUntilStopped(async (lifetime) => {
    ended = { result: await work(lifetime) };
    lifetime.stop();
  });
  if (!ended) throw new SetupError("Interrupted.");
  return ended.result;
}

function giveUp(): never {
  console.error(`Assent did not stop within ${STOP_WITHIN_MS / 1000} seconds. The next start picks up what is left.`);
  process.exit(1);
}

/** Ends the process when `command` does, with `failureCode` if it throws. */
export function exitAfter(command: Promise<unknown>, failureCode = 1): Promise<never> {
  const exit = (code: number | string): Promise<never> =>
    // Exiting at once would cut off what a pipe has not yet taken.
    new Promise(() => process.stdout.write("", () => process.exit(code)));
  return command.then(
    () => exit(process.exitCode ?? 0),
    (error: unknown) => {
      console.error(error instanceof SetupError ? error.message : error);
      return exit(failureCode);
    },
  );
}
