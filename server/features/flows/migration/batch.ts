import { addToBatch, type Id, lockBatch } from "../../../runtime/transaction/requests";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";

/** Locks requests that are to be migrated in one call. The versions that they move to count as part of the batch. */
export async function lockForMigration(unit: UnitOfWork, ids: readonly Id[], version: number): Promise<void> {
  const { tx, runtime } = unit;
  const flows = new Set((await lockBatch(unit, ids)).map(({ definition }) => definition.graph.flow.name));
  const targets = await tx.processDefine.findMany({
    where: { name: { in: [...flows] }, version },
    select: { id: true },
  });
  for (const { id } of targets) addToBatch(unit, [await runtime.definitions.byId(tx, id)]);
}
