import { isUnderWay } from "../../core/engine/calls";
import { refusal } from "../refusals";
import { type Id, lockBatch, lockRequest } from "../transaction/requests";
import type { UnitOfWork } from "../transaction/unit-of-work";
import { hasEndHooks, runEndHooks } from "./end-hooks";

/** Deletes requests with all their rows. It refuses if one has a service call under way or an undo still to make. */
export async function removeRequests(unit: UnitOfWork, ids: readonly Id[], actor: string): Promise<void> {
  const requests = await lockBatch(unit, ids);
  for (const { id, state } of requests) {
    if (
      state.status === "compensating" ||
      state.calls.some((call) => isUnderWay(call) || (call.owed && call.phase !== "refused"))
    ) {
      throw refusal("CALLS_OUTSTANDING", `Request ${id} has a service call under way or an undo to make.`, { id });
    }
    if (hasEndHooks(unit.runtime.config)) await runEndHooks(unit, await lockRequest(unit, id), "removed", actor);
    unit.locked.delete(id);
  }
  for (const hooks of unit.runtime.hooks) await hooks.onRemove?.(unit, requests, actor);
  const found = requests.map(({ id }) => id);
  await unit.tx.$executeRaw`DELETE FROM process_instance WHERE id = ANY (${found}::bigint[])`;
}
