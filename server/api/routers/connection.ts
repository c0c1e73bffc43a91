import { z } from "zod";
import { audit } from "../../features/audit/audit";
import { flowsByConnection, requireUnusedConnection } from "../../features/flows/catalogue/connection-users";
import {
  connectionSchema,
  listConnections,
  removeConnection,
  saveConnection,
} from "../../features/services/connection";
import { basedOn } from "../../runtime/edits";
import { adminProcedure, router } from "./trpc";

export const connectionRouter = router({
  list: adminProcedure.query(async ({ ctx: { unit } }) => {
    const users = await flowsByConnection(unit.tx);
    return (await listConnections(unit)).map((connection) => ({
      ...connection,
      usedBy: users.get(connection.name) ?? [],
    }));
  }),

  save: adminProcedure
    .input(connectionSchema.extend({ isNew: z.boolean().optional(), ...basedOn }))
    .mutation(async ({ ctx, input, path }) => {
      const saved = await saveConnection(ctx.unit, input);
      const { name, ...details } = saved;
      await audit(ctx.unit.tx, { actor: ctx.me.username, action: path, subject: `connection:${name}`, details });
      return saved;
    }),

  remove: adminProcedure
    .input(connectionSchema.pick({ name: true }).extend({ evenIfUsed: z.boolean().optional() }))
    .mutation(async ({ ctx, input, path }) => {
      await removeConnection(ctx.unit, input.name);
      if (!input.evenIfUsed) await requireUnusedConnection(ctx.unit.tx, input.name);
      await audit(ctx.unit.tx, { actor: ctx.me.username, action: path, subject: `connection:${input.name}` });
      return { name: input.name };
    }),
});
