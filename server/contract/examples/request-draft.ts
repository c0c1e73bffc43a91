import type { Examples } from "../example";
import { purchase, type World } from "../world";

async function saved({ assent, fresh }: World): Promise<{ as: string; input: { id: string } }> {
  return { as: "ann", input: await assent.as("ann").requestDraft.save({ id: fresh("draft"), ...purchase }) };
}

export const requestDraft: Examples<"requestDraft"> = {
  save: ({ fresh }) => ({ as: "ann", input: { id: fresh("draft"), ...purchase } }),
  detail: saved,
  discard: saved,
};
