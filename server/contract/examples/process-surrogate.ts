import type { Examples } from "../example";
import type { World } from "../world";

/** Dan stands in for Cat, on a flow of its own with a request that waits for her. */
async function terms({ publish, start }: World): Promise<{ deputy: string; flows: string[] }> {
  const flow = await publish("start > cat > end");
  await start(flow);
  return { deputy: "dan", flows: [flow] };
}

async function saved(world: World): Promise<{ id: string }> {
  const { id } = await world.assent.as("cat").processSurrogate.save(await terms(world));
  return { id };
}

export const processSurrogate: Examples<"processSurrogate"> = {
  detail: async (world) => ({ as: "cat", input: await saved(world) }),
  save: async (world) => ({ as: "cat", input: await terms(world) }),
  update: async (world) => ({ as: "cat", input: { ...(await saved(world)), ...(await terms(world)) } }),
  remove: async (world) => ({ as: "cat", input: await saved(world) }),
};
