import type { Examples } from "../example";
import type { Stage } from "../stage";

const byState = { flow: "purchase", view: { groupBy: [{ column: "request.state" }] } };

function saved({ assent }: Stage) {
  return assent.as("ann").view.save({ ...byState, title: "By state", chart: true });
}

async function asAnn<Input>(stage: Stage, input: Input) {
  await stage.request();
  return { as: "ann", input };
}

export const view: Examples<"view"> = {
  flows: (stage) => asAnn(stage, undefined),
  describe: (stage) => asAnn(stage, { flow: "purchase" }),
  rows: (stage) => asAnn(stage, { flow: "purchase", view: { sort: { column: "form.amount" } } }),
  totals: (stage) => asAnn(stage, { ...byState, view: { ...byState.view, totals: [{ column: "form.amount" }] } }),
  async calendar(stage) {
    const form = [{ key: "days", type: "dateRange", label: "Days" }];
    const flow = await stage.publish("start > bob > end", {}, { form });
    await stage.start(flow, { days: { from: "2030-02-01", to: "2030-02-02" } });
    return { as: "ann", input: { flow, from: "2030-02-01", to: "2030-02-28" } };
  },
  charts: async (stage) => asAnn(stage, await saved(stage).then(() => undefined)),
  save: async (stage) => ({ as: "ann", input: { ...byState, id: (await saved(stage)).id, title: "Renamed" } }),
  remove: async (stage) => ({ as: "ann", input: { id: (await saved(stage)).id } }),
};
