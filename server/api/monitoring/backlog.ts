import { Gauge, type Registry } from "prom-client";
import type { Runtime } from "../../runtime/transaction/runtime";
import { transact, type UnitOfWork } from "../../runtime/transaction/unit-of-work";

interface Backlog {
  requests: { state: string; count: number }[];
  incidents: { reason: string; count: number }[];
  jobs: { kind: string; phase: string; count: number; lateSeconds: number }[];
}

/** Gauges of the open work in the database, and the function that brings them up to date. */
export function backlogGauges(runtime: Runtime, registry: Registry): () => Promise<void> {
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name, help, labelNames, registers: [registry] });
  const up = gauge("assent_database_up", "1 if this scrape could read the database");
  const requests = gauge("assent_open_requests", "Requests that have not ended", "state");
  const incidents = gauge("assent_open_incidents", "Incidents that wait for an administrator", "reason");
  const jobs = gauge("assent_jobs", "Jobs that are scheduled, due or running", "kind", "phase");
  const delay = gauge("assent_job_delay_seconds", "How long the oldest due job has waited", "kind");

  return async () => {
    const backlog = await transact(runtime, readBacklog, { readOnly: true }).catch((err: unknown) => {
      runtime.log.warn({ err }, "The metrics could not be read from the database");
    });
    // Reset first, so that a figure that cannot be read now is absent instead of stale.
    for (const each of [requests, incidents, jobs, delay]) each.reset();
    up.set(backlog ? 1 : 0);
    if (!backlog) return;
    for (const { state, count } of backlog.requests) requests.set({ state }, count);
    for (const { reason, count } of backlog.incidents) incidents.set({ reason }, count);
    for (const { kind, phase, count, lateSeconds } of backlog.jobs) {
      jobs.set({ kind, phase }, count);
      if (phase === "due") delay.set({ kind }, lateSeconds);
    }
  };
}

async function readBacklog({ tx }: UnitOfWork): Promise<Backlog> {
  return {
    requests: await tx.$queryRaw`
      SELECT status AS state, count(*)::int FROM process_instance WHERE ended_at IS NULL GROUP BY 1`,
    incidents: await tx.$queryRaw`SELECT reason, count(*)::int FROM incident GROUP BY 1`,
    jobs: await tx.$queryRaw`
      SELECT kind, CASE WHEN run_at <= now() THEN 'due' WHEN leased THEN 'running' ELSE 'scheduled' END AS phase,
             count(*)::int, extract(epoch FROM now() - min(run_at))::float8 AS "lateSeconds"
      FROM job GROUP BY 1, 2`,
  };
}
