import { DateTime } from "luxon";
import { templates } from "../../server/core/templates";
import type { Assent } from "../../server/host/assent";
import { builtIn } from "../../server/runtime/directory/built-in";
import { administrator, company, designer } from "./company";
import { type Clock, firstDay, playHistory } from "./history";

/** Fills an empty Assent that reads the time from `clock`, and whose "erp" connection works. */
export async function seedDemo(assent: Assent, clock: Clock, stopping?: AbortSignal): Promise<void> {
  const today = DateTime.fromMillis(clock.ms) as DateTime<true>;
  clock.ms = firstDay(today).toMillis();

  const { directory } = assent.as(builtIn.username);
  await directory.import(company);
  await directory.savePerson({ username: administrator, access: "administrator" });
  await directory.savePerson({ username: designer, access: "designer" });
  for (const { flows } of templates) await assent.as(designer).processDefine.deploy({ content: flows.en });

  await playHistory(assent, clock, today, stopping);
}
