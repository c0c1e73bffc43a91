import { z } from "zod";
import { label, name, type Values } from "../../core/definition/primitives";
import { named } from "../../features/requests/naming";
import { byId, cut } from "../../runtime/paging";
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
    .query(async ({ ctx, input: { limit, cursor, actor, action, subject } }) => {
      const { auditEntry } = ctx.unit.tx;
      const where = { actor, action, subject };
      const found = await auditEntry.findMany({
        where: { ...where, id: cursor ? { lt: BigInt(cursor) } : undefined },
        orderBy: { id: "desc" },
        take: limit + 1,
      });
      const { rows, nextCursor } = cut(found, limit, ({ id }) => `${id}`);
      const items = rows.map((row) => ({
        ...row,
        id: `${row.id}`,
        actorName: named(ctx.directory, row.actor).name,
        subjectName: row.subject.startsWith("person:")
          ? named(ctx.directory, row.subject.slice("person:".length)).name
          : undefined,
        at: row.at.toISOString(),
        details: (row.details ?? {}) as Values,
      }));
      return { items, total: await auditEntry.count({ where }), nextCursor };
    }),
});
