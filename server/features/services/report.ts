import { z } from "zod";
import type { CallResult } from "../../core/engine/command";
import { runCommand } from "../../runtime/actions/action";
import { lockRequests } from "../../runtime/transaction/requests";
import type { UnitOfWork } from "../../runtime/transaction/unit-of-work";
import { type Delivery, deliveryOfToken } from "./keys";
import { readMessage, readOutput } from "./output";
import { refusal } from "./refusals";
import { settlement } from "./settlement";

export const reportSchema = z.strictObject({
  token: z.string().max(200),
  result: z.discriminatedUnion("outcome", [
    z.strictObject({ outcome: z.literal("applied"), output: z.unknown().optional() }),
    z.strictObject({ outcome: z.literal("refused"), message: z.string().trim().min(1) }),
  ]),
});

export type Report = z.infer<typeof reportSchema>;

/** A report whose token has been checked, and whose result can be stored. */
export interface CheckedReport extends Delivery {
  result: CallResult;
}

export function checkReport(secret: string, report: Report): CheckedReport {
  const delivery = deliveryOfToken(secret, report.token);
  if (!delivery) throw refusal("BAD_REPLY_TOKEN", "This is not a reply token that Assent gave out.");
  return { ...delivery, result: resultOf(report) };
}

/** Takes a service's later reply. It is `heeded` only while the call or the undo still waits for its result. */
export async function takeReport(unit: UnitOfWork, report: CheckedReport): Promise<{ heeded: boolean }> {
  const { request, call, leg, result } = report;
  const [before] = await lockRequests(unit, [request]);
  if (!before) return { heeded: false };
  const after = await runCommand(unit, request, settlement(report, result));
  const heeded = after.state !== before.state;
  const data = { instanceId: BigInt(request), call, leg, heeded, outcome: result.outcome, at: new Date(unit.now) };
  await unit.tx.callReport.createMany({ data, skipDuplicates: true });
  return { heeded };
}

function resultOf({ token, result }: Report): CallResult {
  if (result.outcome === "refused") return { outcome: "refused", message: readMessage(result.message, [token]) };
  const read = readOutput(JSON.stringify(result.output ?? null), [token]);
  if (!read.unreadable) return read;
  throw refusal("OUTPUT_TOO_LARGE", "The output is too large or too deeply nested.");
}
