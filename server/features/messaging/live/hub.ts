import { setTimeout as sleep } from "node:timers/promises";
import { memoised } from "../../../core/definition/memo";
import { Refusal } from "../../../core/refusal";
import { directoryFor } from "../../../runtime/directory/built-in";
import { refusal } from "../../../runtime/refusals";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { type Change, type Topic, topics } from "./topics";

/**
 * How often subscribers' credentials are checked. The directory and keys are cached for two seconds more, so a
 * subscription ends within five seconds of losing its right.
 */
const checkEveryMs = 2_000;
/** A browser has one subscription for all its tabs. Past this many for one person, the oldest is ended. */
const maxEach = 100;

export interface Watcher {
  username: string;
  /** The id of the session that they signed in with. All sessions are checked in one statement. */
  session?: string;
  /** Checks a credential of any other kind again, and refuses if it is gone. */
  authenticate?(): Promise<unknown>;
}

/** One open subscription. However slowly it is read, it holds no more than a set of topics. */
interface Line extends Watcher {
  pending: Set<Topic>;
  turnedAway?: boolean;
  wake?(): void;
}

/** The subscriptions of one process. A waiting one costs no connection, no timer and no statement of its own. */
export class Hub {
  private readonly lines = new Map<string, Set<Line>>();
  private readonly closing = new AbortController();
  private checking?: Promise<void>;

  constructor(private readonly runtime: Runtime) {}

  /**
   * Yields the topics that change. The first item has them all, since anything may have changed before the caller
   * connected.
   */
  async *watch(watcher: Watcher, signal?: AbortSignal): AsyncGenerator<Change> {
    this.checking ??= this.open();
    const line: Line = { ...watcher, pending: new Set(topics) };
    const own = this.lines.get(line.username) ?? new Set();
    this.lines.set(line.username, own.add(line));
    const [oldest] = own;
    if (oldest && own.size > maxEach) {
      own.delete(oldest);
      oldest.wake?.();
    }
    signal?.addEventListener("abort", () => line.wake?.());

    try {
      while (own.has(line) && !signal?.aborted && !this.closing.signal.aborted) {
        if (line.turnedAway) throw refusal("NOT_SIGNED_IN", "You are no longer signed in.");
        const changed = [...line.pending];
        line.pending.clear();
        if (changed.length > 0) yield { topics: changed };
        else await new Promise<void>((resolve) => Object.assign(line, { wake: resolve }));
      }
    } finally {
      own.delete(line);
      if (own.size === 0 && this.lines.get(line.username) === own) this.lines.delete(line.username);
    }
  }

  /** Ends every subscription. Their pages connect again, to whichever process answers. */
  async close(): Promise<void> {
    this.closing.abort();
    for (const line of this.all()) line.wake?.();
    await this.checking;
  }

  private all(): Line[] {
    return [...this.lines.values()].flatMap((own) => [...own]);
  }

  private async open(): Promise<void> {
    const { pubsub, log } = this.runtime;
    const { signal } = this.closing;
    pubsub.subscribe((news) => this.hear(news), signal);
    while (await sleep(checkEveryMs, true, { signal }).catch(() => false)) {
      await this.check().catch((err: unknown) => log.debug({ err }, "Could not check who is still signed in"));
    }
  }

  private hear(news?: string[]): void {
    if (!news) for (const line of this.all()) mark(line, topics);
    for (const each of news ?? []) {
      const space = each.indexOf(" ");
      const named = topics.filter((topic) => topic === each.slice(0, space));
      for (const line of this.lines.get(each.slice(space + 1)) ?? []) mark(line, named);
    }
  }

  private async check(): Promise<void> {
    const lines = this.all();
    if (lines.length === 0) return;
    const { directory, db } = this.runtime;
    const people = await directory.recent();
    const found = await db.$queryRaw<{ id: string }[]>`
      SELECT id FROM session WHERE id = ANY (${lines.flatMap(({ session }) => session ?? [])}) AND expires_at > now()`;
    const sessions = new Set(found.map(({ id }) => id));

    async function isWelcome({ username, session, authenticate }: Line): Promise<boolean> {
      if (!directoryFor(username, people).person(username)?.active) return false;
      if (session) return sessions.has(session);
      const [outcome] = await Promise.allSettled([authenticate?.()]);
      return outcome.status === "fulfilled" || !(outcome.reason instanceof Refusal);
    }

    await Promise.all(
      lines.map(async (line) => {
        if (await isWelcome(line)) return;
        line.turnedAway = true;
        line.wake?.();
      }),
    );
  }
}

function mark(line: Line, changed: readonly Topic[]): void {
  for (const topic of changed) line.pending.add(topic);
  line.wake?.();
}

/** Each runtime has one set of subscriptions. */
export const hubOf = memoised((runtime: Runtime) => new Hub(runtime));
