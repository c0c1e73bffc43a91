import { z } from "zod";
import { flowSchema } from "../../core/definition/flow";
import { isRecord } from "../../core/definition/plain-json";
import { displayOnly, refusePicture } from "../../core/jeeflow/content";
import { parseOrKeep } from "../../core/jeeflow/properties";
import type { Outputs } from "../routers/root";
import { router } from "../routers/trpc";
import { action, type FacadeCall, listAction } from "./action";
import { type Arguments, badArgument, byId, byIds, optional, text, without } from "./arguments";
import type { Clock } from "./clock";
import { everyItem, filteredAndSorted, paging, shortPage } from "./pages";
import { wholePicture } from "./picture";
import { published, sourceOf, startPicture } from "./process-define";

type Draft = Outputs["processDesign"]["save"];

const columns = ["id", "name", "displayName", "type", "isDeployed", "createUser", "updateTime", "updateUser"] as const;
const labels = z.object({ name: optional(text), displayName: optional(text), type: optional(text) });

export const processDesign = router({
  page: listAction.input(paging).query(async ({ ctx, input }) => {
    const drafts = await everyItem((window) => ctx.api.processDesign.page(window));
    return shortPage(
      ctx,
      input,
      drafts.map((draft) => rowOf(ctx.clock, draft)),
      [...columns],
    );
  }),

  detail: action.input(byId).query(async ({ ctx: { api, clock }, input }) => {
    const { content, history, ...draft } = await api.processDesign.detail(input);
    const his = history.map(({ revision, savedBy, savedAt }) => ({
      id: `${revision}`,
      processDesignId: draft.id,
      createUser: savedBy,
      createTime: clock.show(savedAt),
    }));
    return { ...rowOf(clock, draft), jsonObject: jsonObjectOf(draft, content), his };
  }),

  /** jeeflow's start screen. It lists what the caller may start, whether or not that came from a draft. */
  listByType: listAction.input(paging.pick({ orderBy: true })).query(async ({ ctx, input }) => {
    const flows = (await ctx.api.processDefine.startable()).map(({ id, name, title, category, description }) => ({
      processDesignId: null,
      processDefineId: id,
      processDefineState: 1,
      name,
      displayName: title,
      type: category ?? "",
      icon: null,
      remark: description,
    }));
    const groups = new Map<string, object[]>();
    for (const flow of filteredAndSorted(ctx, flows, ["name", "displayName", "type"], input.orderBy)) {
      const item = { ...flow, jsonObject: await startPicture(ctx, flow.name) };
      groups.set(flow.type, [...(groups.get(flow.type) ?? []), item]);
    }
    return Object.fromEntries(groups);
  }),

  save: action
    .input(labels.extend({ id: optional(text) }))
    .mutation(({ ctx, input }) => save(ctx, input, ctx.sent.content ? flowIn(ctx.sent.content) : undefined)),

  update: action.input(labels.extend(byId.shape)).mutation(({ ctx, input }) => save(ctx, input)),

  updateDefine: action.input(z.object({ processDesignId: text })).mutation(({ ctx, input }) => {
    const flow = flowIn(sourceOf(without(ctx.sent, "processDesignId")).content);
    return save(ctx, { ...labels.safeParse(flow).data, id: input.processDesignId }, flow);
  }),

  remove: action.input(byIds).mutation(async ({ ctx, input }) => {
    for (const id of input.ids) await ctx.api.processDesign.remove({ id });
  }),

  deploy: action
    .input(byId)
    .mutation(async ({ ctx, input }) => published(await ctx.api.processDesign.deploy(await overLive(ctx, input)))),

  redeploy: action
    .input(byId)
    .mutation(async ({ ctx, input }) => published(await ctx.api.processDesign.redeploy(await overLive(ctx, input)))),
});

/** jeeflow's callers cannot say which version they saw, so a draft replaces whichever is live. */
async function overLive({ api }: FacadeCall, { id }: { id: string }): Promise<{ id: string; replaces: number }> {
  const { name } = await api.processDesign.detail({ id });
  const [live] = (await api.processDefine.page({ name })).items;
  return { id, replaces: live?.version ?? 0 };
}

/** jeeflow's callers know no revisions, so a change is made to the newest. */
async function save(
  { api }: FacadeCall,
  { id, name, displayName, type }: z.output<typeof labels> & { id?: string },
  content?: Arguments,
): Promise<{ id: string }> {
  const draft = id === undefined ? undefined : await api.processDesign.detail({ id });
  const saved = await api.processDesign.save({
    id,
    revision: draft?.revision,
    name: name ?? draft?.name ?? "",
    title: displayName ?? draft?.title ?? name ?? "",
    category: type,
    content: content as object | undefined,
  });
  return { id: saved.id };
}

function flowIn(content: unknown): Arguments {
  const flow = typeof content === "string" ? parseOrKeep(content) : content;
  if (!isRecord(flow)) throw badArgument("content", "A flow is an object, or the JSON text of one");
  refusePicture(flow);
  return flow;
}

function jsonObjectOf({ id, name, title, category }: Draft, content: unknown): unknown {
  const flow = typeof content === "string" ? parseOrKeep(content) : content;
  const blank = { name, displayName: title, type: category, processDesignId: id, nodes: [], edges: [] };
  if (!isRecord(flow)) return blank;
  if (!("format" in flow)) return { ...blank, ...flow };
  const { data } = flowSchema.safeParse(flow);
  return data ? wholePicture(data, null) : { ...blank, [displayOnly]: true };
}

function rowOf(clock: Clock, draft: Draft): Record<(typeof columns)[number], string | number | null> {
  return {
    id: draft.id,
    name: draft.name,
    displayName: draft.title,
    type: draft.category,
    isDeployed: Number(draft.published),
    createUser: draft.createdBy,
    updateTime: clock.show(draft.updatedAt),
    updateUser: draft.updatedBy,
  };
}
