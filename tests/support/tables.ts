import type { Assent } from "../../server/host/assent";
import { testTables } from "./engine/tables";

/** Makes the tables of the engine's scenarios, or `only` one of them. Everyone may read them. */
export async function saveTestTables(assent: Assent, only?: string): Promise<void> {
  const { table } = assent.as("admin");
  for (const { id, rows, ...definition } of testTables().filter(({ name }) => name === (only ?? name))) {
    await table.save(definition);
    await table.putRows({ table: definition.name, rows });
  }
}
