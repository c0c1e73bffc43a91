import { forgetUnsentFiles } from "../attachments/store";
import { forgetOldDeliveries } from "../events/delivery-log";
import { forgetOldNotices } from "../notices/list";
import { forgetOldReplies } from "../runtime/idempotency";
import type { Unit } from "../runtime/unit";
import type { Verdict } from "./handler";

const everyMs = 600_000;

/** One job serves all processes, and is never done. */
export async function scheduleCleanUp({ tx }: Unit): Promise<void> {
  await tx.job.createMany({ data: { kind: "cleanUp", key: "cleanUp", payload: {} }, skipDuplicates: true });
}

export async function cleanUp(): Promise<Verdict> {
  return { save: forgetOldRows, retry: { inMs: everyMs } };
}

async function forgetOldRows(unit: Unit): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date(unit.now) } } };
  await forgetOldReplies(unit);
  await forgetOldDeliveries(unit);
  await unit.tx.session.deleteMany(expired);
  await unit.tx.signInLink.deleteMany(expired);
  await forgetUnsentFiles(unit);
  await forgetOldNotices(unit);
}
