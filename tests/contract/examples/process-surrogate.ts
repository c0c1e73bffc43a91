import type { Examples } from "../example";
import type { Stage } from "../stage";

/** Dan stands in for Cat, on a flow of its own with a request that waits for her. */
async function terms({ publish, start }: Stage): Promise<{ deputy: string; flows: string[] }> {
  const flow = await publish("start > cat > end");
  await start(flow);
  return { deputy: "dan", flows: [flow] };
}

async function saved(stage: Stage): Promise<{ id: string }> {
  const { id } = await stage.assent.as("cat").processSurrogate.save(await terms(stage));
  return { id };
}

export const processSurrogate: Examples<"processSurrogate"> = {
  detail: async (stage) => ({ as: "cat", input: await saved(stage) }),
  save: async (stage) => ({ as: "cat", input: await terms(stage) }),
  update: async (stage) => ({ as: "cat", input: { ...(await saved(stage)), ...(await terms(stage)) } }),
  remove: async (stage) => ({ as: "cat", input: await saved(stage) }),
};
