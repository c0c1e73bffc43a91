import { ownedByOlga } from "../balance";
import type { Examples } from "../example";

const file = btoa("Account,Amount\nann,2\nbob,3\n");

export const balance: Examples<"balance"> = {
  save: async (stage) => ({ input: { name: await ownedByOlga(stage), title: "Annual leave", overdraft: "2" } }),
  async remove({ admin, fresh }) {
    const { name } = await admin.balance.save({ name: fresh("budget"), title: "Budget", currency: "EUR" });
    return { input: { name } };
  },
  async list(stage) {
    await ownedByOlga(stage);
    return { as: "olga", input: undefined };
  },
  async mine(stage) {
    await stage.admin.balance.grant({
      balance: await ownedByOlga(stage),
      account: "ann",
      amount: "1",
      reason: "Opening",
    });
    return { as: "ann", input: undefined };
  },
  detail: async (stage) => ({ input: { name: await ownedByOlga(stage) } }),
  grant: async (stage) => ({
    input: { balance: await ownedByOlga(stage), account: "ann", amount: "2.5", reason: "Moving" },
  }),
  previewGrants: async (stage) => ({ input: { balance: await ownedByOlga(stage), file } }),
  importGrants: async (stage) => ({ input: { balance: await ownedByOlga(stage), file, reason: "Opening" } }),
  previewRule: async (stage) => ({ input: { balance: await ownedByOlga(stage) } }),
  runRule: async (stage) => ({ input: { balance: await ownedByOlga(stage), period: "2027" } }),
  get: async (stage) => ({ input: { balance: await ownedByOlga(stage), account: "olga" } }),
  accounts: async (stage) => ({ input: { balance: await ownedByOlga(stage), q: "oak" } }),
  movements: async (stage) => ({ input: { balance: await ownedByOlga(stage) } }),
  preview: () => ({ as: "ann", input: { flow: "purchase", form: { amount: 100 } } }),
  draws: async ({ request }) => ({ input: { id: (await request()).id } }),
};
