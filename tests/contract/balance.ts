import type { Stage } from "./stage";

/** A new balance of Olga's, in which Olga has 5 days. */
export async function ownedByOlga({ admin, fresh }: Stage): Promise<string> {
  const settings = { title: "Leave", unit: "days", owners: { users: ["olga"] } };
  const { name } = await admin.balance.save({
    name: fresh("leave"),
    ...settings,
    rule: { every: "year", amount: "25" },
  });
  await admin.balance.grant({ balance: name, account: "olga", amount: "5", reason: "Opening" });
  return name;
}
