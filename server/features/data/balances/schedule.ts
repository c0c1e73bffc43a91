import { z } from "zod";
import { periodOf, shiftPeriod } from "../../../core/definition/period";
import { builtIn } from "../../../runtime/directory/built-in";
import type { Job, JobResult } from "../../../runtime/jobs/handler";
import { currentDirectory } from "../../../runtime/transaction/current-directory";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { transact, type UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { balanceOf } from "./balance";
import { todayOf } from "./grants";
import { doesAnything, previewRule, runRule } from "./rule";

const everyMs = 3_600_000;

/** Keeps one job for each balance whose rule runs by itself. Its first run is at once. */
export function scheduleRule({ pending }: UnitOfWork, balance: string, isScheduled = false): void {
  const key = `grantRule:${balance}`;
  pending.jobs.push(isScheduled ? { type: "add", kind: "grantRule", key, payload: balance } : { type: "drop", key });
}

/**
 * Runs a rule every hour, so that a new period and a new colleague get their grants soon. A run grants nothing twice,
 * so it needs no transaction in common with its job, whose row would then be locked before the balance.
 */
export async function runScheduledRule(runtime: Runtime, job: Job): Promise<JobResult> {
  const name = z.string().parse(job.payload);
  return transact(runtime, async (unit) => {
    const row = await unit.tx.balance.findUnique({ where: { name } });
    const rule = row && balanceOf(row).rule;
    if (!rule?.scheduled) return {};

    const directory = await currentDirectory(unit);
    const last = periodOf(todayOf(unit, directory, rule.daysAhead), rule.every);
    let period = periodOf(todayOf(unit, directory), rule.every);
    for (; period <= last; period = shiftPeriod(period, rule.every, 1)) {
      // Most runs have nothing to do, and should not lock the balance to find that out.
      if (!doesAnything(await previewRule(unit, directory, name, period))) continue;
      await runRule(unit, directory, { name, period, actor: builtIn.username });
    }
    return { retry: { inMs: everyMs } };
  });
}
