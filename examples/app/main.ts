import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type AppEvent, createClient, everyItem } from "assent-client";
import { Webhook } from "standardwebhooks";
import type { Flows } from "./flows.js";

const assent = createClient<Flows>({
  url: process.env.ASSENT_URL ?? "http://127.0.0.1:3000",
  key: process.env.ASSENT_KEY ?? "",
});
await assent.directory.savePerson.mutate({ username: "ann", name: "Ann" });
await assent.directory.savePerson.mutate({ username: "bob", name: "Bob" });

const receiver = createServer().listen(0, "127.0.0.1");
await once(receiver, "listening");
const { port } = receiver.address() as AddressInfo;
const webhook = await assent.webhook.create.mutate({ url: `http://127.0.0.1:${port}`, events: ["request.ended"] });

const heard = new EventEmitter<{ event: [AppEvent] }>();
receiver.on("request", async (request, response) => {
  try {
    const headers = request.headers as Record<string, string>;
    heard.emit("event", new Webhook(webhook.secret).verify(await text(request), headers) as AppEvent);
    response.end();
  } catch {
    response.writeHead(400).end();
  }
});
const ended = once(heard, "event", { signal: AbortSignal.timeout(30_000) });

await assent.as("ann").processInstance.startAndExecute.mutate({ flow: "leave", form: { days: 3 } });
const bob = assent.as("bob");
for await (const task of everyItem(bob.processTask.todoList)) {
  await bob.processTask.execute.mutate({ taskId: task.id, submitType: "AGREE" });
}

const [event]: AppEvent[] = await ended;
if (event?.type === "request.ended") console.log(`Request ${event.data.instanceId} is ${event.data.outcome}`);
await assent.webhook.remove.mutate({ id: webhook.id });
receiver.close();
