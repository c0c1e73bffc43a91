import { command, flow } from "../../support/engine/flows";
import type { Examples } from "../example";
import type { Stage } from "../stage";

async function draft({ admin, content }: Stage): Promise<{ id: string; revision: number }> {
  const flow = content();
  const { id, revision } = await admin.processDesign.save({ name: flow.name, title: "Draft", content: flow });
  return { id, revision };
}

export const processDesign: Examples<"processDesign"> = {
  detail: async (stage) => ({ input: await draft(stage) }),
  inspect: async (stage) => ({ input: await draft(stage) }),
  save: ({ fresh }) => ({ input: { name: fresh("flow"), title: "Draft", content: {} } }),
  updateDefine: async (stage) => ({ input: { ...(await draft(stage)), content: {} } }),
  remove: async (stage) => ({ input: await draft(stage) }),
  rehearse: ({ content }) => ({ input: { content: content() } }),
  tryStep: ({ content }) => ({
    input: { content: { ...flow({ order: command() }), name: content().name }, node: "order" },
  }),
  deploy: async (stage) => ({ input: await draft(stage) }),
  async redeploy(stage) {
    const { id } = await draft(stage);
    await stage.admin.processDesign.deploy({ id });
    return { input: { id } };
  },
};
