import type { ViewFilter, ViewSettings } from "../../../server/core/definition/view";
import type { LaunchedAssent } from "../../../tests/support/launch";
import { cast, flowNames } from "../company";
import { leaveFlow } from "../generating/originals";
import { phraseOf } from "../generating/vocabulary";
import { callerOf, daysAgo, type Figure, percentile, samples, timeMs } from "./timing";

const { administrator, owner, busy } = cast;
/** It has over a quarter of all requests, and hides a field. */
const [largestFlow] = flowNames;

/** A filter that matches little is the slowest, since every request of the flow is then tested. */
const filters: Record<string, (turn: number) => ViewFilter> = {
  "a common amount": (turn) => ({ column: "form.amount", is: "above", values: [`${1_000 + turn}`] }),
  "a rare amount": (turn) => ({ column: "form.amount", is: "above", values: [`${19_980 + turn}`] }),
  "an exact text": (turn) => ({ column: "form.subject", is: "in", values: [phraseOf(turn * 613)] }),
  "a part of a text": (turn) => ({ column: "form.subject", is: "contains", values: [phraseOf(turn * 613).slice(-6)] }),
  "a hidden field": (turn) => ({ column: "form.account", is: "in", values: [`${1e9 + turn}`] }),
  "a line item": (turn) => ({ column: "form.lines.cost", is: "above", values: [`${19_980 + turn}`] }),
};

const completed: ViewFilter = { column: "request.state", is: "in", values: ["completed"] };

const groups: Record<string, ViewSettings> = {
  "by month": {
    groupBy: [{ column: "request.startedAt", per: "month" }],
    totals: [{ column: "form.amount", as: "sum" }],
  },
  "by department": { groupBy: [{ column: "request.department" }], totals: [{ column: "form.amount", as: "sum" }] },
  "of line items": { totals: [{ column: "form.lines.cost", as: "sum" }] },
};

/** Filters and totals on form fields, at the 95th percentile. */
export async function views(assent: LaunchedAssent): Promise<Figure[]> {
  const call = callerOf(assent);
  const figures: Figure[] = [];
  async function time(
    what: string,
    budget: number | undefined,
    work: (turn: number) => Promise<unknown>,
  ): Promise<void> {
    figures.push({
      what,
      value: percentile(0.95, await samples(20, (turn) => timeMs(() => work(turn)))),
      unit: "ms",
      budget,
    });
  }

  for (const username of [administrator, owner, busy]) {
    const ask = (what: "rows" | "totals", view: ViewSettings, flow = largestFlow): Promise<unknown> =>
      call(username, `view.${what}`, {
        flow,
        view: { columns: ["request.number", "form.amount", "request.approvedBy"], ...view },
      });
    for (const [name, filter] of Object.entries(filters)) {
      await time(`filtering by ${name} as ${username}`, 100, (turn) =>
        ask("rows", { filters: [filter(turn), completed] }),
      );
    }
    await time(`sorting by amount as ${username}`, undefined, () => ask("rows", { sort: { column: "form.amount" } }));
    for (const [name, view] of Object.entries(groups)) {
      await time(`a year's totals ${name} as ${username}`, 500, (turn) => {
        const period = { column: "request.startedAt", from: daysAgo(365 + turn), to: daysAgo(turn) };
        return ask("totals", { ...view, period, filters: [completed] });
      });
    }
    await time(`a year's working days by person as ${username}`, 500, (turn) => {
      const period = { column: "form.period", from: daysAgo(365 + turn), to: daysAgo(turn) };
      const totals = [{ column: "period.workdays", as: "sum" } as const];
      return ask(
        "totals",
        { period, filters: [completed], groupBy: [{ column: "request.starter" }], totals },
        leaveFlow,
      );
    });
    await time(`a month's calendar as ${username}`, undefined, (turn) =>
      call(username, "view.calendar", {
        flow: leaveFlow,
        field: "period",
        from: daysAgo(30 + turn),
        to: daysAgo(turn),
      }),
    );
  }
  return figures;
}
