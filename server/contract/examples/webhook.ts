import type { Examples } from "../example";
import type { World } from "../world";

/** No flow has this name, so the other examples' actions add no deliveries. */
const idle = { url: "https://app.example/events", flows: ["none"] };

async function existing({ admin }: World): Promise<{ input: { id: string } }> {
  return { input: { id: (await admin.webhook.create(idle)).id } };
}

export const webhook: Examples<"webhook"> = {
  create: () => ({ input: idle }),
  update: async (world) => ({ input: { ...(await existing(world)).input, hiddenFields: true } }),
  rotateSecret: existing,
  remove: existing,
  deliveries: existing,
  async replay(world) {
    const { id } = (await existing(world)).input;
    const { id: instanceId } = await world.request();
    await world.outside.query(
      `INSERT INTO webhook_delivery (webhook_id, event_id, instance_id, parcel, state, attempts, tried_at)
       VALUES ($1, 'event', $2, $3, 'failed', 1, now())`,
      [id, instanceId, { webhookId: id, event: { id: "event", data: { instanceId } } }],
    );
    return { input: { id } };
  },
};
