import type { Examples } from "../example";
import type { World } from "../world";

async function draft({ admin, content }: World): Promise<{ id: string; revision: number }> {
  const flow = content();
  const { id, revision } = await admin.processDesign.save({ name: flow.name, title: "Draft", content: flow });
  return { id, revision };
}

export const processDesign: Examples<"processDesign"> = {
  detail: async (world) => ({ input: await draft(world) }),
  save: ({ fresh }) => ({ input: { name: fresh("flow"), title: "Draft", content: {} } }),
  updateDefine: async (world) => ({ input: { ...(await draft(world)), content: {} } }),
  remove: async (world) => ({ input: await draft(world) }),
  rehearse: ({ content }) => ({ input: { content: content() } }),
  deploy: async (world) => ({ input: await draft(world) }),
  async redeploy(world) {
    const { id } = await draft(world);
    await world.admin.processDesign.deploy({ id });
    return { input: { id } };
  },
};
