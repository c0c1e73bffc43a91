import { audit } from "../../features/audit/audit";
import {
  connectionSchema,
  listConnections,
  removeConnection,
  saveConnection,
} from "../../features/services/connection";
import { adminProcedure, router } from "./trpc";

export const connectionRouter = router({
  list: adminProcedure.query(({ ctx }) => listConnections(ctx.unit)),

  save: adminProcedure.input(connectionSchema).mutation(async ({ ctx, input, path }) => {
    const saved = await saveConnection(ctx.unit, input);
    const { name, ...details } = saved;
    await audit(ctx.unit.tx, { actor: ctx.me.username, action: path, subject: `connection:${name}`, details });
    return saved;
  }),

  remove: adminProcedure.input(connectionSchema.pick({ name: true })).mutation(async ({ ctx, input, path }) => {
    await removeConnection(ctx.unit, input.name);
    await audit(ctx.unit.tx, { actor: ctx.me.username, action: path, subject: `connection:${input.name}` });
    return input;
  }),
});
