import { z } from "zod";
import { label, name, type Values } from "../../core/definition/primitives";
import type { AuditEntry, Prisma } from "../../db/generated/client";
import { named } from "../../features/requests/naming";
import type { Reader } from "../../runtime/actions/access";
import { byId, cut, type Page } from "../../runtime/paging";
import { adminProcedure, router } from "./trpc";

const filter = z.strictObject({
  ...byId,
  actor: name.optional(),
  action: name.optional(),
  subject: label.optional(),
});

export const auditRouter = router({
  /** Newest first. */
  page: adminProcedure
    .input(filter.prefault({}))
    .query(({ ctx, input: { actor, action, subject, ...window } }) =>
      auditPage(ctx, { actor, action, subject }, window),
    ),
});

export interface ShownEntry extends Omit<AuditEntry, "id" | "at" | "details"> {
  id: string;
  at: string;
  actorName: string;
  subjectName: string | undefined;
  details: Values;
}

/** Checks nobody's rights. */
export async function auditPage(
  { unit, directory }: Reader,
  where: Prisma.AuditEntryWhereInput,
  { limit, cursor }: { limit: number; cursor?: string | null },
): Promise<Page<ShownEntry>> {
  const { auditEntry } = unit.tx;
  const found = await auditEntry.findMany({
    where: { ...where, id: cursor ? { lt: BigInt(cursor) } : undefined },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  const { rows, nextCursor } = cut(found, limit, ({ id }) => `${id}`);
  const items = rows.map((row) => ({
    ...row,
    id: `${row.id}`,
    actorName: named(directory, row.actor).name,
    subjectName: row.subject.startsWith("person:")
      ? named(directory, row.subject.slice("person:".length)).name
      : undefined,
    at: row.at.toISOString(),
    details: (row.details ?? {}) as Values,
  }));
  return { items, total: await auditEntry.count({ where }), nextCursor };
}
