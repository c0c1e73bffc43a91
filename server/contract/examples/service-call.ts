import { idOf } from "../../runtime/ids";
import { readRequests } from "../../runtime/requests";
import { transact } from "../../runtime/unit";
import { replyTokenFor } from "../../services/keys";
import type { Examples } from "../example";

export const serviceCall: Examples<"serviceCall"> = {
  trace: async ({ request }) => ({ input: { id: (await request()).id } }),
  async report({ assent: { runtime }, publish, start }) {
    const { id } = await start(await publish("start > command > bob > end", { command: { replyWithin: "1h" } }));
    const [request] = await transact(runtime, (unit) => readRequests(unit, [id]));
    const token = replyTokenFor(runtime.secret, idOf(id, request?.state.calls[0]?.id ?? 0));
    return { input: { token, result: { outcome: "applied" } } };
  },
};
