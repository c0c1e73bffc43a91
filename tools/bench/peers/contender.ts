// The process that a `Child` starts. It loads only the product that it is asked for.
import type { AddressInfo } from "node:net";
import type { Order, Window } from "./child";
import type { Contender, Setting } from "./workloads";

const contenders = {
  assent: async (setting: Setting) => (await import("./assent")).assentContender(setting),
  dbos: async (setting: Setting) => (await import("./dbos")).dbosContender(setting),
  jeeflow: async (setting: Setting) => (await import("./jeeflow")).jeeflowContender(setting),
};
const servers = {
  assent: async (setting: Setting) => (await import("./assent")).serveAssent(setting),
  jeeflow: async (setting: Setting) => (await import("./jeeflow")).serveJeeflow(setting),
};

let contender: Contender;

process.once("disconnect", () => process.exit());
process.on("message", async (order: Order) => process.send?.(await obey(order)));

async function obey(order: Order): Promise<string | number | Window> {
  if ("work" in order) return work(order.work);
  if ("count" in order) return contender.finished();
  if ("serve" in order) {
    const server = await servers[order.serve](order.setting);
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }
  contender = await contenders[order.enter](order.setting);
  return "ready";
}

/** Every client finishes the round that it is in, and the window lasts until the last has. */
async function work(least: { clients: number; ms: number; units: number }): Promise<Window> {
  const began = performance.now();
  let units = 0;
  const client = async (): Promise<void> => {
    while (performance.now() - began < least.ms || units < least.units) {
      const done = await contender.round();
      units += done;
    }
  };
  await Promise.all(Array.from({ length: least.clients }, client));
  return { units, ms: performance.now() - began };
}
