import { z } from "zod";
import { incidentList } from "../../features/requests/lists/incident-list";
import { type Part, partId } from "../../runtime/ids";
import { byPlace } from "../../runtime/paging";
import { lockBatch } from "../../runtime/transaction/requests";
import { type Acting, eachOf, type ItemResult, type Order, repair } from "./act";
import { maxBatch, reason } from "./inputs";
import { actionProcedure, memberProcedure, router } from "./trpc";

const onIncidents = z.strictObject({ ids: z.array(partId).min(1).max(maxBatch), reason });

export const incidentRouter = router({
  list: memberProcedure.input(z.strictObject(byPlace).prefault({})).query(({ ctx, input }) => incidentList(ctx, input)),

  retry: actionProcedure
    .input(onIncidents)
    .mutation(({ ctx, path, input: { ids, reason } }) =>
      repairEach(ctx, path, ids, (incident) => ({ type: "RetryIncident", incident, reason })),
    ),

  giveUp: actionProcedure
    .input(onIncidents)
    .mutation(({ ctx, path, input: { ids, reason } }) =>
      repairEach(ctx, path, ids, (incident) => ({ type: "GiveUpCall", incident, reason })),
    ),

  /** `output` stands for the reply that the service never gave. */
  settleByHand: actionProcedure
    .input(onIncidents.extend({ output: z.json().optional() }))
    .mutation(({ ctx, path, input: { ids, ...rest } }) =>
      repairEach(ctx, path, ids, (incident) => ({ type: "SettleByHand", incident, ...rest })),
    ),
});

async function repairEach(
  ctx: Acting,
  path: string,
  incidents: Part[],
  orderFor: (incident: number) => Order & { reason: string },
): Promise<ItemResult[]> {
  const requests = incidents.map(({ request }) => request);
  await lockBatch(ctx.unit, requests);
  return eachOf(ctx, incidents, ({ request, number }) => repair(ctx, path, request, orderFor(number)));
}
