import type { RequestListener } from "node:http";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Runtime } from "../../runtime/transaction/runtime";
import { healthPath, serveHealth } from "../http/health";
import { pathOf, statusOf, whenAnswered } from "../log";
import { appRouter } from "../routers/root";
import { backlogGauges } from "./backlog";

export interface Metrics {
  /** Counts and times a request to the public port. */
  measure: RequestListener;
  /** Answers on the metrics port. */
  serve: RequestListener;
}

export function createMetrics(runtime: Runtime): Metrics {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const readBacklog = backlogGauges(runtime, registry);
  const durations = new Histogram({
    name: "assent_http_duration_seconds",
    help: "Time from an HTTP request's arrival to the end of its answer",
    labelNames: ["route", "status"],
    buckets: [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10],
    registers: [registry],
  });
  const connections = new Gauge({
    name: "assent_pool_connections",
    help: "This process's database connections, and the calls that wait for one",
    labelNames: ["state"],
    registers: [registry],
  });

  async function scrape(): Promise<string> {
    const { totalCount, idleCount, waitingCount } = runtime.pool;
    connections.set({ state: "busy" }, totalCount - idleCount);
    connections.set({ state: "idle" }, idleCount);
    connections.set({ state: "awaited" }, waitingCount);
    await readBacklog();
    return registry.metrics();
  }

  return {
    measure(request, response): void {
      const route = routeOf(pathOf(request));
      whenAnswered(response, (ms) => durations.observe({ route, status: statusOf(response) }, ms / 1000));
    },
    async serve(request, response): Promise<void> {
      const path = pathOf(request);
      if (path === healthPath) return serveHealth(runtime, response);
      if (path !== "/metrics") return void response.writeHead(404).end();
      const text = await scrape();
      response.writeHead(200, { "Content-Type": registry.contentType }).end(text);
    },
  };
}

const procedures = new Map(Object.keys(appRouter._def.procedures).map((name) => [`/api/trpc/${name}`, name]));
const families = /^\/(?:api\/)?(wf|auth|attachments|export|health|live)(?:\/|$)/;

/** Maps a path to one of a fixed set of labels. With raw paths, any caller could create unlimited time series. */
function routeOf(path: string): string {
  if (path.startsWith("/api/trpc/")) return procedures.get(path) ?? (path.includes(",") ? "batch" : "unknown");
  return families.exec(path)?.[1] ?? "screens";
}
