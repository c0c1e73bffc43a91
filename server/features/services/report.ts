import { z } from "zod";
import type { CallResult } from "../../core/engine/command";
import { runCommand } from "../../runtime/actions/action";
import { partId } from "../../runtime/ids";
import { lockRequests } from "../../runtime/transaction/requests";
import type { UnitOfWork } from "../../runtime/transaction/unit-of-work";
import { callOfToken } from "./keys";
import { readMessage, readOutput } from "./output";
import { refusal } from "./refusals";

export const reportSchema = z.strictObject({
  token: z.string().max(200),
  result: z.discriminatedUnion("outcome", [
    z.strictObject({ outcome: z.literal("applied"), output: z.unknown().optional() }),
    z.strictObject({ outcome: z.literal("refused"), message: z.string().trim().min(1) }),
  ]),
});

type Report = z.infer<typeof reportSchema>;

/** Takes a service's later reply. It is `heeded` only while the call still waits for its result. */
export async function takeReport(unit: UnitOfWork, report: Report): Promise<{ heeded: boolean }> {
  const callId = callOfToken(unit.runtime.secret, report.token);
  if (!callId) throw refusal("BAD_REPLY_TOKEN", "This is not a reply token that Assent gave out.");
  const { request: id, number: call } = partId.parse(callId);
  const result = resultOf(report);

  const [before] = await lockRequests(unit, [id]);
  if (!before) return { heeded: false };
  const after = await runCommand(unit, id, { type: "SettleCall", call, result });
  const heeded = after.state !== before.state;
  const data = { instanceId: BigInt(id), call, heeded, outcome: result.outcome, at: new Date(unit.now) };
  await unit.tx.callReport.createMany({ data, skipDuplicates: true });
  return { heeded };
}

function resultOf({ token, result }: Report): CallResult {
  if (result.outcome === "refused") return { outcome: "refused", message: readMessage(result.message, [token]) };
  const read = readOutput(JSON.stringify(result.output ?? null), [token]);
  if (!read.unreadable) return read;
  throw refusal("OUTPUT_TOO_LARGE", "The output is too large or too deeply nested.");
}
