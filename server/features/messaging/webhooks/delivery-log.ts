import { cut, type Page } from "../../../runtime/paging";
import { lockBatch } from "../../../runtime/transaction/requests";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import type { AppEvent } from "./app-event";
import type { DeliveryProblem, DeliveryState } from "./deliver";
import { bodyOf, jobFor, type WebhookPayload } from "./payload";
import { refusal } from "./refusals";
import { webhookById } from "./webhooks";

export const maxReplays = 200;
const keptForMs = 30 * 24 * 3_600_000;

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
  });
  const { rows, nextCursor } = cut(found, limit, (row) => `${row.id}`);
  const items = rows.map((row) => ({
    event: bodyOf(row.payload as unknown as WebhookPayload, webhook),
    state: row.state as DeliveryState,
    attempts: row.attempts,
    triedAt: row.triedAt.toISOString(),
    status: row.status,
    problem: row.problem as DeliveryProblem | null,
  }));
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
  });
  const missing = eventIds?.find((id) => !rows.some(({ eventId }) => eventId === id));
  if (missing) throw refusal("DELIVERY_NOT_FOUND", `The webhook's log has no event ${missing}.`);

  // A worker locks the request, the job and the log's row in that order. The first of these keeps the two apart.
  const locked = await lockBatch(unit, [...new Set(rows.map(({ instanceId }) => instanceId))]);
  const kept = rows.filter(({ instanceId }) => locked.some(({ id }) => id === `${instanceId}`));
  await tx.webhookDelivery.updateMany({ where: { id: { in: kept.map(({ id }) => id) } }, data: { state: "retrying" } });
  unit.pending.jobs.push(...kept.map(({ payload }) => jobFor(payload as unknown as WebhookPayload)));
  return { replayed: kept.length };
}

export async function forgetOldDeliveries({ tx, now }: UnitOfWork): Promise<void> {
  await tx.webhookDelivery.deleteMany({ where: { triedAt: { lt: new Date(now - keptForMs) } } });
}
