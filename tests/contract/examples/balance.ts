import type { Examples } from "../example";
import type { Stage } from "../stage";

/** A new balance of Olga's, in which Olga has 5 days. */
async function leave({ admin, fresh }: Stage): Promise<string> {
  const settings = { title: "Leave", unit: "days", owners: { users: ["olga"] } };
  const { name } = await admin.balance.save({
    name: fresh("leave"),
    ...settings,
    rule: { every: "year", amount: "25" },
  });
  await admin.balance.grant({ balance: name, account: "olga", amount: "5", reason: "Opening" });
  return name;
}

const file = btoa("Account,Amount\nann,2\nbob,3\n");

export const balance: Examples<"balance"> = {
  save: async (stage) => ({ input: { name: await leave(stage), title: "Annual leave", overdraft: "2" } }),
  async remove({ admin, fresh }) {
    const { name } = await admin.balance.save({ name: fresh("budget"), title: "Budget", currency: "EUR" });
    return { input: { name } };
  },
  async list(stage) {
    await leave(stage);
    return { as: "olga", input: undefined };
  },
  async mine(stage) {
    await stage.admin.balance.grant({ balance: await leave(stage), account: "ann", amount: "1", reason: "Opening" });
    return { as: "ann", input: undefined };
  },
  detail: async (stage) => ({ input: { name: await leave(stage) } }),
  grant: async (stage) => ({ input: { balance: await leave(stage), account: "ann", amount: "2.5", reason: "Moving" } }),
  previewGrants: async (stage) => ({ input: { balance: await leave(stage), file } }),
  importGrants: async (stage) => ({ input: { balance: await leave(stage), file, reason: "Opening" } }),
  previewRule: async (stage) => ({ input: { balance: await leave(stage) } }),
  runRule: async (stage) => ({ input: { balance: await leave(stage), period: "2027" } }),
  get: async (stage) => ({ input: { balance: await leave(stage), account: "olga" } }),
  accounts: async (stage) => ({ input: { balance: await leave(stage), q: "oak" } }),
  movements: async (stage) => ({ input: { balance: await leave(stage) } }),
  preview: () => ({ as: "ann", input: { flow: "purchase", form: { amount: 100 } } }),
  draws: async ({ request }) => ({ input: { id: (await request()).id } }),
};
