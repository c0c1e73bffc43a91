import { replyTokenFor } from "../../../server/features/services/keys";
import { readRequests } from "../../../server/runtime/transaction/requests";
import { transact } from "../../../server/runtime/transaction/unit-of-work";
import type { Examples } from "../example";

export const serviceCall: Examples<"serviceCall"> = {
  trace: async ({ request }) => ({ input: { id: (await request()).id } }),
  async report({ assent: { runtime }, publish, start }) {
    const { id } = await start(await publish("start > command > bob > end", { command: { replyWithin: "1h" } }));
    const [request] = await transact(runtime, (unit) => readRequests(unit, [id]));
    const token = replyTokenFor(runtime.secret, { request: id, call: request?.state.calls[0]?.id ?? 0, leg: 0 });
    return { input: { token, result: { outcome: "applied" } } };
  },
};
