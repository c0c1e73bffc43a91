import type { ServerResponse } from "node:http";
import type { AnyProcedure, AnyTRPCRouter } from "@trpc/server";
import pLimit from "p-limit";
import { overloaded } from "../refusals";

/** The limit on the JSON of a batch's replies, which are all in memory until the last is ready. */
const maxReplyBytes = 8_000_000;

/** The calls of one tRPC batch. They run one at a time, in order, so that a batch weighs no more than a single call. */
export class Batch {
  private readonly inOrder = pLimit(1);
  private bytes = 0;

  constructor(private readonly response: ServerResponse) {}

  /** A call that is refused here has had no effect, and may be sent again. */
  run(call: () => Promise<unknown>): Promise<unknown> {
    return this.inOrder(async () => {
      if (this.response.destroyed || this.bytes >= maxReplyBytes) {
        throw overloaded("The replies to this batch are too large. Send this call again, in another.");
      }
      const data = await call();
      this.bytes += Buffer.byteLength(JSON.stringify(data ?? null));
      return data;
    });
  }
}

/** The same router, but a call whose context has a `batch` runs through that. tRPC would start them all at once. */
export function batching<Router extends AnyTRPCRouter>(router: Router): Router {
  const procedures = Object.entries<AnyProcedure>(router._def.procedures).map(([path, procedure]) => {
    function call(options: Parameters<AnyProcedure>[0]): Promise<unknown> {
      const { batch } = options.ctx as { batch?: Batch };
      return batch ? batch.run(() => procedure(options)) : procedure(options);
    }
    return [path, Object.assign(call, procedure)];
  });
  return {
    ...router,
    _def: { ...router._def, procedures: Object.assign(Object.create(null), Object.fromEntries(procedures)) },
  };
}
