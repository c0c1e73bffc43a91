import { z } from "zod";
import type { Outputs } from "../routers/root";
import { router } from "../routers/trpc";
import { action, type FacadeCall, listAction } from "./action";
import { byId, byIds, flag, list, optional, text } from "./arguments";
import type { Clock } from "./clock";
import { everyItem, paging, shortPage } from "./pages";

const columns = ["id", "operator", "surrogate", "processName", "startTime", "endTime", "enabled"] as const;

/** What is left out stays as it was, and what is sent empty is cleared. */
const terms = z.object({
  id: optional(text),
  surrogate: optional(text),
  processName: list.nullish(),
  startTime: text.nullish(),
  endTime: text.nullish(),
  enabled: optional(flag),
});

export const processSurrogate = router({
  page: listAction.input(paging).query(async ({ ctx, input }) => {
    const rules = await everyItem((window) => ctx.api.processSurrogate.page({ ...window, holder: ctx.username }));
    return shortPage(
      ctx,
      input,
      rules.map((rule) => rowOf(ctx.clock, rule)),
      [...columns],
    );
  }),

  detail: action
    .input(byId)
    .query(async ({ ctx, input }) => rowOf(ctx.clock, await ctx.api.processSurrogate.detail(input))),

  save: action.input(terms).mutation(({ ctx, input }) => save(ctx, input)),

  update: action.input(terms.extend(byId.shape)).mutation(({ ctx, input }) => save(ctx, input)),

  remove: action.input(byIds).mutation(async ({ ctx, input }) => {
    for (const id of input.ids) await ctx.api.processSurrogate.remove({ id });
  }),
});

async function save(
  { api: { processSurrogate }, clock }: FacadeCall,
  input: z.output<typeof terms>,
): Promise<{ id: string }> {
  const { id, surrogate, processName, startTime, endTime, enabled } = input;
  const old = id === undefined ? undefined : await processSurrogate.detail({ id });
  const rule = {
    deputy: surrogate ?? old?.deputy ?? "",
    flows: processName === undefined ? old?.flows : (processName ?? []),
    from: startTime === undefined ? old?.from : startTime ? clock.startOf(startTime, "startTime") : null,
    until: endTime === undefined ? old?.until : endTime ? clock.endOf(endTime, "endTime") : null,
    enabled: enabled ?? old?.enabled,
  };
  const saved = await (id === undefined ? processSurrogate.save(rule) : processSurrogate.update({ ...rule, id }));
  return { id: saved.id };
}

function rowOf(
  clock: Clock,
  { id, holder, deputy, flows, from, until, enabled }: Outputs["processSurrogate"]["detail"],
): Record<(typeof columns)[number], string | number | null> {
  return {
    id,
    operator: holder,
    surrogate: deputy,
    processName: flows.join(),
    startTime: clock.show(from),
    endTime: clock.lastSecondBefore(until),
    enabled: Number(enabled),
  };
}
