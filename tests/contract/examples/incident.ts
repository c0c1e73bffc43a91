import { runCommand } from "../../../server/runtime/actions/action";
import { lockRequest } from "../../../server/runtime/transaction/requests";
import { transact } from "../../../server/runtime/transaction/unit-of-work";
import type { Call, Examples } from "../example";
import type { Stage } from "../stage";

/** No worker makes the call, so it becomes overdue. */
async function onOverdueCall(stage: Stage): Promise<Call<{ ids: string[]; reason: string }>> {
  const request = await stage.start(await stage.publish("start > command > bob > end"));
  await stage.wait(request, 16);
  const { incidents } = await stage.admin.processInstance.detail({ id: request.id });
  return { input: { ids: incidents.map(({ id }) => id), reason: "An example" } };
}

export const incident: Examples<"incident"> = {
  retry: onOverdueCall,
  giveUp: onOverdueCall,
  settleByHand: onOverdueCall,
  async resend(stage) {
    const { id } = await stage.start(await stage.publish("start > command > bob > end"));
    await transact(stage.assent.runtime, async (unit) => {
      const call = (await lockRequest(unit, id)).state.calls[0]?.id ?? 0;
      await runCommand(unit, id, { type: "SettleCall", call, result: { outcome: "inDoubt" } });
    });
    const { incidents } = await stage.admin.processInstance.detail({ id });
    return { input: { ids: incidents.map(({ id }) => id), reason: "An example" } };
  },
  async reconcile(stage) {
    const { id } = await stage.start(await stage.publish("start > command > bob > end"));
    await transact(stage.assent.runtime, (unit) => runCommand(unit, id, { type: "NoteRestore" }));
    const { incidents } = await stage.admin.processInstance.detail({ id });
    return { input: { ids: incidents.map(({ id }) => id), afresh: ["command"], reason: "An example" } };
  },
};
