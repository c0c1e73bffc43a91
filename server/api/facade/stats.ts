import { z } from "zod";
import type { Status } from "../../core/engine";
import type { Group } from "../../features/requests/stats/group";
import { granularities } from "../../features/requests/stats/period";
import { router } from "../routers/trpc";
import { action, type FacadeCall } from "./action";
import { badArgument, list, optional, text, whole } from "./arguments";
import { stateCodes, statesWhere } from "./codes";

const period = z.object({ start: optional(text), end: optional(text), stateIn: optional(list) });

const bucketFormats = { hour: "yyyy-MM-dd HH:'00'", day: "yyyy-MM-dd", week: "kkkk-'W'WW", month: "yyyy-MM" };

const dimensions = {
  define: "flow",
  state: "state",
  category: "category",
  approver: "approver",
  applicant: "starter",
  node: "step",
  stuckNode: "waitingStep",
  stuckApprover: "waitingApprover",
  durationBucket: "duration",
} as const;

const dimension = z.enum(Object.keys(dimensions) as (keyof typeof dimensions)[]);

export const stats = router({
  overview: action.input(period).query(async ({ ctx, input }) => {
    const { stats } = ctx.api.processInstance;
    const { requests, states } = await stats.overview(scopeOf(ctx, input));
    const today = await stats.overview({ from: ctx.clock.today(), to: ctx.clock.today() });
    const steps = await stats.group({ dimension: "step", limit: 1_000 });
    const countOf = (like: Status): number =>
      sum(
        statesWhere((code) => code === stateCodes[like]),
        (state) => states[state] ?? 0,
      );
    const timed = sum(steps, ({ withDeadline }) => withDeadline);
    return {
      total: requests.count,
      inProgress: countOf("running"),
      completed: countOf("completed"),
      rejected: countOf("rejected"),
      withdrawn: countOf("withdrawn"),
      suspended: countOf("suspended"),
      avgDurationSeconds: requests.averageSeconds ?? 0,
      rejectRate: rate(countOf("rejected"), countOf("rejected") + countOf("completed")),
      todayNew: today.requests.count,
      pendingTaskCount: today.now.tasks,
      overdueTaskCount: today.now.overdueTasks,
      countersignRate: rate(
        await votesAmong(ctx, steps),
        sum(steps, ({ count }) => count),
      ),
      onTimeRate: rate(timed - sum(steps, ({ overdue }) => overdue), timed),
    };
  }),

  trend: action
    .input(period.extend({ start: text, end: text, granularity: z.enum(granularities) }))
    .query(async ({ ctx, input }) => {
      const { from = "", to = "", state } = scopeOf(ctx, input);
      const scope = { from, to, state, granularity: input.granularity };
      const started = await ctx.api.processInstance.stats.trend(scope);
      const finished = await ctx.api.processInstance.stats.trend({ ...scope, of: "tasks" });
      return started.map(({ start, count }, index) => ({
        bucket: ctx.clock.show(start, bucketFormats[input.granularity]),
        started: count,
        finished: finished[index]?.count,
      }));
    }),

  group: action
    .input(period.extend({ dimension: optional(dimension), limit: optional(whole.pipe(z.int().min(1))) }))
    .query(async ({ ctx, input: { dimension = "define", limit = 10, ...input } }) => {
      const { stats } = ctx.api.processInstance;
      const scope = { ...scopeOf(ctx, input), dimension: dimensions[dimension] };
      const groups = dimension === "state" ? byCode(await stats.group(scope)) : await stats.group({ ...scope, limit });
      return groups
        .slice(0, limit)
        .map(({ key, label, count, averageSeconds }) => ({ key, label, count, avgDurationSeconds: averageSeconds }));
    }),
});

function scopeOf(
  { clock }: FacadeCall,
  { start, end, stateIn = [] }: z.output<typeof period>,
): { from?: string; to?: string; state?: Status[] } {
  const state = statesWhere((code) => stateIn.includes(`${code}`));
  if (stateIn.length > 0 && state.length === 0) throw badArgument("stateIn", "No request has any of these states");
  return {
    from: start && clock.startOf(start, "start"),
    to: end && clock.endOf(end, "end"),
    state: state.length > 0 ? state : undefined,
  };
}

/** Merges the groups of states that share one jeeflow code, such as terminated and failed. */
function byCode(groups: Group[]): Pick<Group, "key" | "label" | "count" | "averageSeconds">[] {
  const codeOf = ({ key }: Group): number => stateCodes[key as Status];
  const merged = [...new Set(groups.map(codeOf))].map((code) => {
    const parts = groups.filter((group) => codeOf(group) === code);
    const count = sum(parts, (part) => part.count);
    const seconds = sum(parts, (part) => part.count * (part.averageSeconds ?? 0));
    const averageSeconds = parts.some((part) => part.averageSeconds === null) ? null : Math.round(seconds / count);
    return { key: `${code}`, label: `${statesWhere((each) => each === code)[0]}`, count, averageSeconds };
  });
  return merged.sort((one, other) => other.count - one.count);
}

/** Counts the tasks of the steps that are countersigned in their flow's newest version. */
async function votesAmong({ api }: FacadeCall, steps: Group[]): Promise<number> {
  let votes = 0;
  for (const flow of new Set(steps.flatMap((step) => step.flow ?? []))) {
    const { nodes } = await api.processInstance.stats.diagram({ flow });
    const voted = steps.filter((step) => step.flow === flow && nodes.some(({ id, mode }) => mode && id === step.key));
    votes += sum(voted, ({ count }) => count);
  }
  return votes;
}

function sum<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

function rate(part: number, all: number): number {
  return all === 0 ? 0 : Number((part / all).toFixed(4));
}
