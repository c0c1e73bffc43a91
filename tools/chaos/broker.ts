import type { Endpoint } from "../../client/service";
import { serveQueues } from "../../examples/rabbitmq/consumer";
import placeOrder from "../../examples/shop/place-order.json";
import { type RabbitServer, startRabbitmq } from "../../tests/support/rabbitmq";

/** The other steps stay on HTTP, so the undos have to keep their order over both transports. */
const brokerSteps = placeOrder.nodes.filter(({ id }) => id === "order" || id === "stock");

export interface ShopBroker extends Pick<RabbitServer, "url" | "restart"> {
  close(): Promise<void>;
}

/** A RabbitMQ of the run's own. Its consumers pass each message on to the shop at `shopUrl`, and publish the reply. */
export async function startShopBroker(shopUrl: string): Promise<ShopBroker> {
  const server = await startRabbitmq();
  const endpointAt =
    (path: string): Endpoint =>
    async ({ headers, body }) => {
      const sent = { method: "POST", headers: headers as Record<string, string>, body: JSON.stringify(body) };
      const response = await fetch(shopUrl + path, sent);
      return { status: response.status, headers: {}, body: await response.text() };
    };
  const paths = brokerSteps.flatMap(({ call, undo }) => [call?.path ?? [], undo?.path ?? []].flat());
  const consumers = await serveQueues(
    server.url,
    Object.fromEntries(paths.map((path) => [path.slice(1), endpointAt(path)])),
  );
  return {
    ...server,
    async close(): Promise<void> {
      await consumers.close();
      await server.stop();
    },
  };
}

/** The flow, with the shop's steps for orders and stock going through the connection `broker`. */
export function throughBroker(flow: object): object {
  const { nodes } = flow as typeof placeOrder;
  const connection = "broker";
  return {
    ...flow,
    nodes: nodes.map((node) =>
      brokerSteps.some(({ id }) => id === node.id)
        ? { ...node, call: { ...node.call, connection }, undo: { ...node.undo, connection } }
        : node,
    ),
  };
}
