import { z } from "zod";
import type { FlowListing } from "../../features/flows/catalogue/versions";
import { refusal } from "../../runtime/refusals";
import type { Inputs, Outputs } from "../routers/root";
import { router } from "../routers/trpc";
import { action, type FacadeCall, isRefused, listAction } from "./action";
import { type Arguments, badArgument, byId, byIds, flag, optional, text, without } from "./arguments";
import type { Clock } from "./clock";
import { everyItem, paging, shortPage } from "./pages";
import { jsonObjectOf, wholePicture } from "./picture";
import { steering, submissionOf } from "./variables";

type Version = Outputs["processDefine"]["page"]["items"][number];
type Source = Inputs["processDefine"]["deploy"];

const columns = [
  "id",
  "name",
  "displayName",
  "type",
  "state",
  "version",
  "createTime",
  "createUser",
  "updateTime",
  "updateUser",
] as const;

type Row = Record<(typeof columns)[number], string | number | null>;

export const startAndExecute = action
  .input(steering.extend({ processDefineId: text, BUSINESS_NO: optional(text) }))
  .mutation(async ({ ctx, input }) => {
    const { name: flow } = await startable(ctx, ({ id }) => id === input.processDefineId);
    const offered = await ctx.api.processDefine.startForm({ flow });
    const submission = submissionOf(without(ctx.sent, "processDefineId"), input, offered);
    const { id } = await ctx.api.processDefine.startAndExecute({ flow, businessKey: input.BUSINESS_NO, ...submission });
    return { processInstanceId: id };
  });

export const processDefine = router({
  startAndExecute,

  page: listAction.input(paging).query(async ({ ctx, input }) => {
    const { processDefine } = ctx.api;
    const versions = await byAccess<(FlowListing | Version)[]>(
      () => everyItem((window) => processDefine.page({ ...window, allVersions: true })),
      () => processDefine.startable(),
    );
    const rows = versions.map((version) => rowOf(ctx.clock, version));
    return shortPage(ctx, { ...input, orderBy: input.orderBy ?? "id desc" }, rows, [...columns]);
  }),

  detail: action.input(byId).query(({ ctx, input }) =>
    detailOf(
      ctx,
      () => ctx.api.processDefine.detail(input),
      ({ id }) => id === input.id,
    ),
  ),

  getLastByName: action
    .input(z.object({ processDefineName: text }))
    .query(({ ctx, input: { processDefineName: name } }) =>
      detailOf(
        ctx,
        () => ctx.api.processDefine.getLastByName({ name }),
        (flow) => flow.name === name,
      ),
    ),

  deploy: action.mutation(async ({ ctx }) => published(await ctx.api.processDefine.deploy(sourceOf(ctx.sent)))),

  redeploy: action.input(z.object({ processDefineId: text })).mutation(async ({ ctx, input }) => {
    const source = sourceOf(without(ctx.sent, "processDefineId"));
    return published(await ctx.api.processDefine.redeploy({ ...source, id: input.processDefineId }));
  }),

  upAndDown: action
    .input(byIds)
    .input(z.object({ opType: optional(flag), state: optional(flag) }))
    .mutation(async ({ ctx, input: { ids, opType, state } }) => {
      const enabled = opType ?? state;
      if (enabled === undefined) throw badArgument("state", "Give 1 to switch on, or 0 to switch off");
      for (const id of ids) await ctx.api.processDefine.upAndDown({ id, enabled });
    }),

  remove: action.input(byIds).mutation(async ({ ctx, input }) => {
    for (const id of input.ids) await ctx.api.processDefine.remove({ id });
  }),
});

/** A flow comes as `content`, or spread among the arguments. The procedure checks `mapping`. */
export function sourceOf({ content, mapping, ...rest }: Arguments): Source {
  const inline = without(rest, "operator");
  if (!content && Object.keys(inline).length === 0) throw badArgument("content", "Send the flow");
  return { content: content || inline, mapping: mapping as Source["mapping"] };
}

export function published({ id, warnings }: Outputs["processDefine"]["deploy"]): object {
  return { processDefineId: id, warnings };
}

/** The `jsonObject` of a flow that the caller may start. */
export async function startPicture({ api }: FacadeCall, flow: string): Promise<unknown> {
  const drawing = await api.processDefine.drawing({ flow });
  const { fields, editable, picks } = await api.processDefine.startForm({ flow });
  const starts = drawing.diagram.nodes.filter(({ type }) => type === "start");
  return jsonObjectOf(
    drawing,
    fields,
    starts.map(({ id }) => ({ node: id, editable, picks })),
  );
}

/** jeeflow's start screens read definitions too. Whoever may not design gets the flows that they may start. */
async function byAccess<Result>(asDesigner: () => Promise<Result>, asStarter: () => Promise<Result>): Promise<Result> {
  try {
    return await asDesigner();
  } catch (error) {
    if (!isRefused(error, "ACCESS_DENIED", "SCOPE_MISSING")) throw error;
    return asStarter();
  }
}

function detailOf(
  call: FacadeCall,
  read: () => Promise<Outputs["processDefine"]["detail"]>,
  matches: (flow: FlowListing) => boolean,
): Promise<object> {
  return byAccess(
    async () => {
      const version = await read();
      return { ...rowOf(call.clock, version), jsonObject: wholePicture(version.content, version.original) };
    },
    async () => {
      const flow = await startable(call, matches);
      return { ...rowOf(call.clock, flow), jsonObject: await startPicture(call, flow.name) };
    },
  );
}

async function startable({ api }: FacadeCall, matches: (flow: FlowListing) => boolean): Promise<FlowListing> {
  const flow = (await api.processDefine.startable()).find(matches);
  if (flow) return flow;
  throw refusal("FLOW_NOT_FOUND", "This is not the newest version of a flow that is switched on and open to you.");
}

function rowOf(clock: Clock, listed: Omit<FlowListing, "description"> & Partial<Version>): Row {
  const { id, name, title, category, version, enabled = true, retired, publishedAt, publishedBy = null } = listed;
  const time = clock.show(publishedAt);
  return {
    id,
    name,
    displayName: title,
    type: category,
    state: Number(enabled && !retired),
    version,
    createTime: time,
    createUser: publishedBy,
    updateTime: time,
    updateUser: publishedBy,
  };
}
