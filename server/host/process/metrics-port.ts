import type { Server } from "node:http";
import type { Runtime } from "../../runtime/transaction/runtime";
import { listen } from "./http-server";
import type { Lifetime } from "./lifetime";
import type { Settings } from "./settings";

/** Metrics have a port of their own, so that no proxy in front of Assent can publish them. It is off by default. */
export async function holdMetricsPort(
  { ASSENT_METRICS_HOST: HOST = "127.0.0.1", ASSENT_METRICS_PORT: PORT }: Settings,
  lifetime: Lifetime,
  runtime: Runtime,
  measured?: Server,
): Promise<void> {
  if (!PORT) return;
  const metrics = (await import("../../api/monitoring/metrics")).createMetrics(runtime);
  const http = await lifetime.hold(
    () => listen({ HOST, PORT }, "ASSENT_METRICS_"),
    ({ drain }) => drain(),
  );
  http.open(metrics.serve);
  measured?.prependListener("request", metrics.measure);
}
