import type { Examples } from "../example";
import type { Stage } from "../stage";

/** A request on the first of two versions. */
async function outdated({ admin, content, start }: Stage): Promise<{ id: string; flow: string }> {
  const flow = content();
  await admin.processDefine.deploy({ content: flow });
  const { id } = await start(flow.name);
  await admin.processDefine.deploy({ content: flow });
  return { id, flow: flow.name };
}

export const migration: Examples<"migration"> = {
  preview: async (stage) => ({ input: { flow: (await outdated(stage)).flow } }),
  execute: async (stage) => ({ input: { ids: [(await outdated(stage)).id], version: 2, reason: "An example" } }),
};
