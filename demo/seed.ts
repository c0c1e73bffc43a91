import { DateTime } from "luxon";
import purchase from "../examples/erp/purchase.json";
import type { Assent } from "../server/assent";
import { builtIn } from "../server/auth/built-in";
import { administrator, company, designer } from "./company";
import contract from "./flows/contract.json";
import expenses from "./flows/expenses.json";
import leave from "./flows/leave.json";
import { type Clock, firstDay, playHistory } from "./history";

/** Fills an empty Assent that reads the time from `clock`, and whose "erp" connection works. */
export async function seedDemo(assent: Assent, clock: Clock, stopping?: AbortSignal): Promise<void> {
  const today = DateTime.fromMillis(clock.ms) as DateTime<true>;
  clock.ms = firstDay(today).toMillis();

  const { directory } = assent.as(builtIn.username);
  await directory.import(company);
  await directory.savePerson({ username: administrator, access: "administrator" });
  await directory.savePerson({ username: designer, access: "designer" });
  for (const content of [leave, expenses, contract, purchase]) {
    await assent.as(administrator).processDefine.deploy({ content });
  }

  await playHistory(assent, clock, today, stopping);
}
