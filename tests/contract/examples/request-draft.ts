import type { Examples } from "../example";
import { purchase, type Stage } from "../stage";

async function saved({ assent, fresh }: Stage): Promise<{ as: string; input: { id: string } }> {
  return { as: "ann", input: await assent.as("ann").requestDraft.save({ id: fresh("draft"), ...purchase }) };
}

export const requestDraft: Examples<"requestDraft"> = {
  save: ({ fresh }) => ({ as: "ann", input: { id: fresh("draft"), ...purchase } }),
  detail: saved,
  discard: saved,
};
