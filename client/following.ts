import type { Api, Call, CallOptions, Outputs } from "./api.js";
import { pause } from "./retry.js";
import type { Outcome } from "./router.js";

const pollMs = 1_000;
const slowestPollMs = 10_000;

/** Every item of a list, fetched a page at a time as they are used. */
export async function* everyItem<Input, Item>(
  list: { query: Call<Input, { items: Item[]; nextCursor: string | null }> },
  input?: NoInfer<Input>,
  options?: CallOptions,
): AsyncGenerator<Item> {
  let page = await list.query(input as Input, options);
  yield* page.items;
  while (page.nextCursor) {
    page = await list.query({ ...input, cursor: page.nextCursor } as Input, options);
    yield* page.items;
  }
}

/** Waits until a request has ended and its last undo is done. It asks often at first, and then every ten seconds. */
export async function outcomeOf(
  assent: { processInstance: Pick<Api["processInstance"], "detail"> },
  id: string,
  options: CallOptions = {},
): Promise<Outcome> {
  for (let waitMs = 100; ; waitMs = Math.min(slowestPollMs, waitMs * 1.5)) {
    const { state } = await assent.processInstance.detail.query({ id }, options);
    if (state !== "running" && state !== "suspended" && state !== "compensating") return state;
    await pause(waitMs, options.signal);
  }
}

/** The event feed, without end. Save each page's `cursor` together with what you did about its events. */
export async function* feedOf(
  assent: Pick<Api, "event">,
  { cursor, signal }: CallOptions & { cursor?: string } = {},
): AsyncGenerator<Outputs["event"]["feed"]> {
  for (;;) {
    const page = await assent.event.feed.query({ cursor }, { signal });
    cursor = page.cursor;
    if (page.events.length > 0) yield page;
    if (!page.more) await pause(pollMs, signal);
  }
}

/** Yields the caller's lists that have changed. The first item, and the first after a reconnection, names them all. */
export async function* changesOf(
  assent: Pick<Api, "live">,
  options: CallOptions = {},
): AsyncGenerator<Outputs["live"]["changes"]> {
  for (;;) {
    yield* assent.live.changes.subscribe(undefined, options);
    // A server that shuts down ends the subscription without an error, so subscribe again.
    await pause(pollMs, options.signal);
  }
}
