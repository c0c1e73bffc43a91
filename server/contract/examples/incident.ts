import type { Call, Examples } from "../example";
import type { World } from "../world";

/** No worker makes the call, so it becomes overdue. */
async function onOverdueCall(world: World): Promise<Call<{ ids: string[]; reason: string }>> {
  const request = await world.start(await world.publish("start > command > bob > end"));
  await world.wait(request, 16);
  const { incidents } = await world.admin.processInstance.detail({ id: request.id });
  return { input: { ids: incidents.map(({ id }) => id), reason: "An example" } };
}

export const incident: Examples<"incident"> = {
  retry: onOverdueCall,
  giveUp: onOverdueCall,
  settleByHand: onOverdueCall,
};
