import type { Examples } from "../example";
import type { Stage } from "../stage";

/** No flow has this name, so the other examples' actions add no deliveries. */
const idle = { url: "https://app.example/events", flows: ["none"] };

async function existing({ admin }: Stage): Promise<{ input: { id: string } }> {
  return { input: { id: (await admin.webhook.create(idle)).id } };
}

export const webhook: Examples<"webhook"> = {
  create: () => ({ input: idle }),
  update: async (stage) => ({ input: { ...(await existing(stage)).input, hiddenFields: true } }),
  rotateSecret: existing,
  remove: existing,
  deliveries: existing,
  async replay(stage) {
    const { id } = (await existing(stage)).input;
    const { id: instanceId } = await stage.request();
    await stage.outside.query(
      `INSERT INTO webhook_delivery (webhook_id, event_id, instance_id, payload, state, attempts, tried_at)
       VALUES ($1, 'event', $2, $3, 'failed', 1, now())`,
      [id, instanceId, { webhookId: id, event: { id: "event", data: { instanceId } } }],
    );
    return { input: { id } };
  },
};
