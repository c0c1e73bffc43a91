import type { Status } from "../../core/engine";
import type { TaskRecord, Verdict } from "../../features/requests/detail/task-history";

export const stateCodes: Record<Status, number> = {
  running: 10,
  compensating: 10,
  completed: 20,
  withdrawn: 30,
  terminated: 40,
  failed: 40,
  rejected: 45,
  suspended: 50,
};

export function statesWhere(holds: (code: number) => boolean): Status[] {
  return (Object.keys(stateCodes) as Status[]).filter((state) => holds(stateCodes[state]));
}

export const taskCodes: Record<TaskRecord["status"], number> = {
  open: 10,
  decided: 20,
  withdrawn: 30,
  terminated: 40,
  waiting: 50,
  dropped: 99,
};

export const submitCodes: Record<Verdict | "apply" | "transfer" | "disagree", number> = {
  apply: 0,
  agree: 1,
  reject: 2,
  return: 3,
  jump: 4,
  resubmit: 5,
  returnToStarter: 6,
  transfer: 7,
  disagree: 20,
};
