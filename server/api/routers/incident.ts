import { z } from "zod";
import { refusal } from "../../core/engine/refusals";
import { type RepairOutcome, repairOutcome } from "../../core/engine/repair-outcome";
import type { State } from "../../core/engine/state";
import { incidentList } from "../../features/requests/lists/incident-list";
import { type Part, partId } from "../../runtime/ids";
import { byPlace } from "../../runtime/paging";
import type { RequestView } from "../../runtime/request-view";
import { lockBatch, lockRequest } from "../../runtime/transaction/requests";
import { type Acting, type CallerCommand, eachOf, type ItemResult, repair } from "./act";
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

  /** For a call or an undo that did not happen. `output` is the call's reply, where an undo lacks a value from it. */
  resend: actionProcedure
    .input(onIncidents.extend({ output: z.json().optional() }))
    .mutation(({ ctx, path, input: { ids, ...rest } }) =>
      repairEach(ctx, path, ids, (incident) => ({ type: "Resend", incident, ...rest })),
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

  /**
   * Releases requests after a restore. `afresh` lists the steps that are not in effect at their services. All others
   * are taken to be in effect.
   */
  reconcile: actionProcedure
    .input(onIncidents.extend({ afresh: z.union([z.literal("all"), z.array(z.string().max(1_000)).max(1_000)]) }))
    .mutation(async ({ ctx, path, input: { ids, ...rest } }) => {
      const compared = new Set<string>();
      const results = await repairEach(ctx, path, ids, (incident, { restored }) => {
        for (const step of restored?.steps ?? []) compared.add(step);
        return { type: "Reconcile", incident, ...rest };
      });
      if (rest.afresh !== "all" && results.some(({ ok }) => ok)) expectAmong(compared, rest.afresh);
      return results;
    }),
});

type RepairResult = Exclude<ItemResult, { ok: true }> | { ok: true; request: RequestView; outcome: RepairOutcome };

async function repairEach(
  ctx: Acting,
  path: string,
  incidents: Part[],
  commandFor: (incident: number, state: State) => CallerCommand & { reason: string },
): Promise<RepairResult[]> {
  const requests = incidents.map(({ request }) => request);
  await lockBatch(ctx.unit, requests);
  const outcomes: RepairOutcome[] = [];
  const results = await eachOf(
    ctx,
    incidents,
    ({ request }) => request,
    async ({ request, number }) => {
      const { state } = await lockRequest(ctx.unit, request);
      const view = await repair(ctx, path, request, commandFor(number, state));
      outcomes.push(repairOutcome(state, (await lockRequest(ctx.unit, request)).state, number));
      return view;
    },
  );
  return results.map((result) => (result.ok ? { ...result, outcome: outcomes.shift() as RepairOutcome } : result));
}

/** Refuses the whole call if it names an unknown step. Otherwise a misspelt step would be taken to be in effect. */
function expectAmong(steps: Set<string>, named: string[]): void {
  const node = named.find((step) => !steps.has(step));
  if (node !== undefined) throw refusal("INVALID_TARGET", `None of these requests has a command "${node}".`, { node });
}
