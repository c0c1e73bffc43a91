import type { Examples } from "../example";
import { purchase, type World } from "../world";

function deployed({ admin, content }: World): Promise<{ id: string; name: string }> {
  return admin.processDefine.deploy({ content: content() });
}

export const processDefine: Examples<"processDefine"> = {
  deploy: ({ content }) => ({ input: { content: content() } }),
  async redeploy(world) {
    const { id, name } = await deployed(world);
    return { input: { id, content: world.content(name) } };
  },
  inspect: ({ content }) => ({ input: { content: content() }, writesNothing: true }),
  upAndDown: async (world) => ({ input: { id: (await deployed(world)).id, enabled: false } }),
  async remove(world) {
    const { id, name } = await deployed(world);
    await world.start(name);
    return { input: { id, cascade: true, reason: "An example" } };
  },
  detail: async (world) => ({ input: { id: (await deployed(world)).id } }),
  getLastByName: () => ({ input: { name: purchase.flow } }),
  drawing: () => ({ as: "ann", input: { flow: purchase.flow } }),
  startForm: () => ({ as: "ann", input: purchase }),
  startAndExecute: () => ({ as: "ann", input: purchase }),
};
