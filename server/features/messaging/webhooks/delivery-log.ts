import type { Tx } from "../../../db/client/database";
import type { WebhookDelivery } from "../../../db/generated/client";
import { cut, type Page } from "../../../runtime/paging";
import { lockBatch } from "../../../runtime/transaction/requests";
import { flush, type UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import type { AppEvent } from "./app-event";
import type { DeliveryProblem, DeliveryState } from "./deliver";
import { bodyOf, jobFor, type WebhookPayload } from "./payload";
import { refusal } from "./refusals";
import { forgetUnusedForms } from "./stored-form";
import { webhookById } from "./webhooks";

export const maxReplays = 200;
const keptForMs = 30 * 24 * 3_600_000;
/** Events may carry whole forms, so only this many bytes of them are read at once. */
const maxPayloadBytes = 4_000_000;

export interface Delivery {
  /** The body, as it would be sent now. */
  event: AppEvent;
  state: DeliveryState;
  attempts: number;
  /** These three are about the last try. */
  triedAt: string;
  status: number | null;
  problem: DeliveryProblem | null;
}

interface Filter {
  id: string;
  state?: DeliveryState;
  limit: number;
  cursor?: string | null;
}

/** Newest first. */
export async function deliveriesOf({ tx }: UnitOfWork, { id, state, limit, cursor }: Filter): Promise<Page<Delivery>> {
  const webhook = await webhookById(tx, id);
  const where = { webhookId: id, state };
  const found = await tx.webhookDelivery.findMany({
    where: { ...where, id: cursor ? { lt: BigInt(cursor) } : undefined },
    orderBy: { id: "desc" },
    take: limit + 1,
    select: { id: true },
  });
  const [group = []] = await groupsOf(tx, found.slice(0, limit));
  const rows = await deliveriesIn(tx, group, "desc");
  const { nextCursor } = cut(found, group.length, (row) => `${row.id}`);
  const items: Delivery[] = [];
  for (const row of rows) {
    items.push({
      event: await bodyOf(tx, row.payload as unknown as WebhookPayload, webhook),
      state: row.state as DeliveryState,
      attempts: row.attempts,
      triedAt: row.triedAt.toISOString(),
      status: row.status,
      problem: row.problem as DeliveryProblem | null,
    });
  }
  return { items, total: await tx.webhookDelivery.count({ where }), nextCursor };
}

/** Sends these events again under their old ids, or with none named the oldest of those that failed. */
export async function replay(unit: UnitOfWork, webhookId: string, eventIds?: string[]): Promise<{ replayed: number }> {
  const { tx } = unit;
  if (!(await webhookById(tx, webhookId)).enabled) throw refusal("WEBHOOK_DISABLED", "Switch the webhook on first.");
  const rows = await tx.webhookDelivery.findMany({
    where: eventIds ? { webhookId, eventId: { in: eventIds } } : { webhookId, state: "failed" },
    orderBy: { id: "asc" },
    take: maxReplays,
    omit: { payload: true },
  });
  const missing = eventIds?.find((id) => !rows.some(({ eventId }) => eventId === id));
  if (missing) throw refusal("DELIVERY_NOT_FOUND", `The webhook's log has no event ${missing}.`);

  // A worker locks the request, then the job, then the delivery's row. Locking the requests first here avoids a
  // deadlock.
  const locked = await lockBatch(unit, [...new Set(rows.map(({ instanceId }) => instanceId))]);
  const kept = rows.filter(({ instanceId }) => locked.some(({ id }) => id === `${instanceId}`));
  await tx.webhookDelivery.updateMany({ where: { id: { in: kept.map(({ id }) => id) } }, data: { state: "retrying" } });
  for (const group of await groupsOf(tx, kept)) {
    await flush(unit);
    const deliveries = await deliveriesIn(tx, group, "asc");
    unit.pending.jobs.push(...deliveries.map(({ payload }) => jobFor(payload as unknown as WebhookPayload)));
  }
  return { replayed: kept.length };
}

/** Splits deliveries, in the order given, into groups that are small enough to read. */
async function groupsOf(tx: Tx, deliveries: { id: bigint }[]): Promise<bigint[][]> {
  const sizes = await tx.$queryRaw<{ id: bigint; bytes: number }[]>`
    SELECT id, octet_length(payload::text) + coalesce((payload #>> '{form,length}')::int, 0) AS bytes
    FROM unnest(${deliveries.map(({ id }) => id)}::bigint[]) WITH ORDINALITY AS wanted (id, place)
    JOIN webhook_delivery USING (id) ORDER BY place`;
  const groups: bigint[][] = [];
  let room = 0;
  for (const { id, bytes } of sizes) {
    if (room <= 0) {
      groups.push([]);
      room = maxPayloadBytes;
    }
    groups.at(-1)?.push(id);
    room -= bytes;
  }
  return groups;
}

function deliveriesIn(tx: Tx, ids: bigint[], order: "asc" | "desc"): Promise<WebhookDelivery[]> {
  return tx.webhookDelivery.findMany({ where: { id: { in: ids } }, orderBy: { id: order } });
}

export async function forgetOldDeliveries({ tx, now }: UnitOfWork): Promise<void> {
  await tx.webhookDelivery.deleteMany({ where: { triedAt: { lt: new Date(now - keptForMs) } } });
  await forgetUnusedForms(tx);
}
