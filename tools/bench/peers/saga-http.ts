import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Server } from "node:net";
import { poster } from "./http";
import { type Contender, form, sagaSteps } from "./workloads";

/** What a saga is started with, and what each of its steps sends. */
export type Order = typeof form & { reference: string };

export interface SagaProduct {
  start(order: Order): Promise<unknown>;
  finished(): Promise<number>;
}

/**
 * The part of `saga-http` that is the same for every product: the clients, and the service that the steps call. A saga
 * counts when its start has been answered and its last call has arrived.
 */
export async function sagaContender(open: (service: string) => Promise<SagaProduct>): Promise<Contender> {
  const underWay = new Map<string, { calls: number; done(): void }>();
  const service = createServer((request, response) => {
    let body = "";
    request.on("data", (chunk) => {
      body += chunk;
    });
    request.on("end", () => {
      const saga = underWay.get(JSON.parse(body).reference);
      if (!saga || request.url !== `/${sagaSteps[saga.calls++]}`) throw new Error(`Unexpected call ${request.url}`);
      response.writeHead(200, { "content-type": "application/json", "content-length": 11 }).end('{"ok":true}');
      if (saga.calls === sagaSteps.length) saga.done();
    });
  });
  // A connection that the service closes just as it is reused would cost a product a retry.
  service.keepAliveTimeout = 0;
  const product = await open(addressOf(await listening(service)));
  return {
    finished: product.finished,
    async round() {
      const reference = randomUUID();
      const called = new Promise<void>((done) => underWay.set(reference, { calls: 0, done }));
      await product.start({ reference, ...form });
      await called;
      underWay.delete(reference);
      return 1;
    },
  };
}

/** How a peer's workflow makes one step's call. */
export function stepCaller(service: string): (step: string, order: Order) => Promise<unknown> {
  const post = poster(service);
  return (step, { reference, amount }) =>
    post(`/${step}`, { reference, amount }, { "idempotency-key": `${reference}-${step}` });
}

export async function listening<Listener extends Server>(server: Listener): Promise<Listener> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

export function addressOf(server: Server): string {
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
