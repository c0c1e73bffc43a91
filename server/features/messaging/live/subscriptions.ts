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

export interface Subscriber {
  username: string;
  /** The id of the session that they signed in with. All sessions are checked in one statement. */
  session?: string;
  /** Checks a credential of any other kind again, and refuses if it is gone. */
  authenticate?(): Promise<unknown>;
}

/** One open subscription. However slowly it is read, it holds no more than a set of topics. */
interface Subscription extends Subscriber {
  pending: Set<Topic>;
  signedOut?: boolean;
  wake?(): void;
}

/** The subscriptions of one process. A waiting one costs no connection, no timer and no statement of its own. */
export class Subscriptions {
  private readonly byUsername = new Map<string, Set<Subscription>>();
  private readonly closing = new AbortController();
  private checking?: Promise<void>;

  constructor(private readonly runtime: Runtime) {}

  /**
   * Yields the topics that change. The first item has them all, since anything may have changed before the caller
   * connected.
   */
  async *watch(subscriber: Subscriber, signal?: AbortSignal): AsyncGenerator<Change> {
    this.checking ??= this.open();
    const subscription: Subscription = { ...subscriber, pending: new Set(topics) };
    const own = this.byUsername.get(subscription.username) ?? new Set();
    this.byUsername.set(subscription.username, own.add(subscription));
    const [oldest] = own;
    if (oldest && own.size > maxEach) {
      own.delete(oldest);
      oldest.wake?.();
    }
    signal?.addEventListener("abort", () => subscription.wake?.());

    try {
      while (own.has(subscription) && !signal?.aborted && !this.closing.signal.aborted) {
        if (subscription.signedOut) throw refusal("NOT_SIGNED_IN", "You are no longer signed in.");
        const changed = [...subscription.pending];
        subscription.pending.clear();
        if (changed.length > 0) yield { topics: changed };
        else await new Promise<void>((resolve) => Object.assign(subscription, { wake: resolve }));
      }
    } finally {
      own.delete(subscription);
      if (own.size === 0 && this.byUsername.get(subscription.username) === own)
        this.byUsername.delete(subscription.username);
    }
  }

  /** Ends every subscription. Their pages connect again, to whichever process answers. */
  async close(): Promise<void> {
    this.closing.abort();
    for (const subscription of this.all()) subscription.wake?.();
    await this.checking;
  }

  private all(): Subscription[] {
    return [...this.byUsername.values()].flatMap((own) => [...own]);
  }

  private async open(): Promise<void> {
    const { pubsub, log } = this.runtime;
    const { signal } = this.closing;
    pubsub.subscribe((messages) => this.receive(messages), signal);
    while (await sleep(checkEveryMs, true, { signal }).catch(() => false)) {
      await this.check().catch((err: unknown) => log.debug({ err }, "Could not check who is still signed in"));
    }
  }

  private receive(messages?: string[]): void {
    if (!messages) for (const subscription of this.all()) mark(subscription, topics);
    for (const each of messages ?? []) {
      const space = each.indexOf(" ");
      const named = topics.filter((topic) => topic === each.slice(0, space));
      for (const subscription of this.byUsername.get(each.slice(space + 1)) ?? []) mark(subscription, named);
    }
  }

  private async check(): Promise<void> {
    const byUsername = this.all();
    if (byUsername.length === 0) return;
    const { directory, db } = this.runtime;
    const people = await directory.recent();
    const found = await db.$queryRaw<{ id: string }[]>`
      SELECT id FROM session WHERE id = ANY (${byUsername.flatMap(({ session }) => session ?? [])}) AND expires_at > now()`;
    const sessions = new Set(found.map(({ id }) => id));

    async function isSignedIn({ username, session, authenticate }: Subscription): Promise<boolean> {
      if (!directoryFor(username, people).person(username)?.active) return false;
      if (session) return sessions.has(session);
      const [outcome] = await Promise.allSettled([authenticate?.()]);
      return outcome.status === "fulfilled" || !(outcome.reason instanceof Refusal);
    }

    await Promise.all(
      byUsername.map(async (subscription) => {
        if (await isSignedIn(subscription)) return;
        subscription.signedOut = true;
        subscription.wake?.();
      }),
    );
  }
}

function mark(subscription: Subscription, changed: readonly Topic[]): void {
  for (const topic of changed) subscription.pending.add(topic);
  subscription.wake?.();
}

/** Each runtime has one set of subscriptions. */
export const subscriptionsOf = memoised((runtime: Runtime) => new Subscriptions(runtime));
