import type { Assent } from "../../server/host/assent";
import { testTables } from "./engine/tables";

/** Makes the tables of the engine's scenarios, which everyone may read. */
export async function saveTestTables(assent: Assent): Promise<void> {
  const { table } = assent.as("admin");
  for (const { id, rows, ...definition } of testTables()) {
    await table.save(definition);
    await table.putRows({ table: definition.name, rows });
  }
}
