import type { JobChange } from "../../db/store/job-change";

/** Keeps exactly one timer job for a request. `before` and `after` are its `wakeAt` on either side of an action. */
export function timerChanges(instanceId: string, before?: number, after?: number): JobChange[] {
  if (before === after) return [];
  const key = `timer:${instanceId}`;
  return [
    after === undefined
      ? { type: "drop", key }
      : { type: "add", kind: "timer", key, instanceId, payload: after, runAt: after },
  ];
}
