import type { Examples } from "../example";
import { purchase, type Stage } from "../stage";

async function saved({ assent, fresh }: Stage): Promise<{ as: string; input: { id: string } }> {
  const { id } = await assent.as("ann").requestDraft.save({ id: fresh("draft"), ...purchase });
  return { as: "ann", input: { id } };
}

export const requestDraft: Examples<"requestDraft"> = {
  save: ({ fresh }) => ({ as: "ann", input: { id: fresh("draft"), ...purchase } }),
  detail: saved,
  discard: saved,
};
