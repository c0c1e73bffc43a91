import type { DateTime } from "luxon";
import type { Assent } from "../../server/host/assent";
import { starters } from "./company";
import { Dice } from "./dice";
import { forms } from "./forms";

const DAYS = 90;
/** The last days are busier, so that most inboxes have something in them. */
const BUSY_DAYS = 6;
const FLOWS = [
  "leave",
  "leave",
  "leave",
  "expenses",
  "expenses",
  "expenses",
  "purchase",
  "purchase",
  "contract",
  "access",
] as const;
const AGREEMENTS = ["Fine by me.", "Agreed, thanks for the detail.", "As we discussed."];
const REJECTIONS = ["Not this quarter, sorry.", "This clashes with the release.", "Let's talk about it first."];

/** The demo's clock, from which Assent reads the time. */
export interface Clock {
  ms: number;
}

interface ScheduledAction {
  at: DateTime<true>;
  run(at: DateTime<true>): Promise<void>;
}

/** Simulates the months up to `today` in time order, through the real procedures. */
export async function playHistory(
  assent: Assent,
  clock: Clock,
  today: DateTime<true>,
  stopping?: AbortSignal,
): Promise<void> {
  const dice = new Dice();
  const schedule: ScheduledAction[] = [];

  const scheduleAt = (wanted: DateTime<true>, run: ScheduledAction["run"]): void => {
    const at = inOfficeHours(wanted);
    if (at < today) schedule.splice(schedule.findLastIndex((other) => other.at <= at) + 1, 0, { at, run });
  };

  const followUp = (id: string, starter: string, after: DateTime<true>): void =>
    scheduleAt(after.plus({ minutes: dice.between(20, 3_000) }), async (at) => {
      const { openTasks } = await assent.as(starter).processInstance.detail({ id });
      if (openTasks.length === 0) return;
      const task = dice.pick(openTasks);
      if (dice.percent(2)) {
        await assent.as(starter).processInstance.withdraw({ id, comment: "No longer needed." });
      } else {
        const agrees = dice.percent(94);
        await assent.as(dice.pick(task.actors)).processTask.execute({
          taskId: task.id,
          submitType: agrees ? "AGREE" : "REJECT",
          comment: agrees && dice.percent(70) ? undefined : dice.pick(agrees ? AGREEMENTS : REJECTIONS),
        });
        followUp(id, starter, at);
      }
    });

  let started = 0;
  const startOne = async (at: DateTime<true>): Promise<void> => {
    // The flows take turns, so that each has requests of every age.
    const [flow, starter] = [FLOWS[started++ % FLOWS.length] ?? "leave", dice.pick(starters)];
    const { id } = await assent.as(starter).processInstance.startAndExecute({ flow, form: forms[flow](dice, at) });
    followUp(id, starter, at);
  };

  for (let daysAgo = DAYS; daysAgo > 0; daysAgo--) {
    for (let count = daysAgo > BUSY_DAYS ? 1 : 8; count > 0; count--) {
      scheduleAt(today.minus({ days: daysAgo, minutes: dice.between(0, 1_439) }), startOne);
    }
  }

  for (let next = schedule.shift(); next; next = schedule.shift()) {
    stopping?.throwIfAborted();
    clock.ms = next.at.toMillis();
    await next.run(next.at);
    await assent.worker.runDue(clock.ms);
  }
}

export function firstDay(today: DateTime<true>): DateTime<true> {
  return today.minus({ days: DAYS + 1 });
}

function inOfficeHours(time: DateTime<true>): DateTime<true> {
  if (time.weekday > 5 || time.hour >= 17) return inOfficeHours(time.plus({ days: 1 }).set({ hour: time.hour % 8 }));
  return time.hour < 9 ? time.set({ hour: 9 + (time.hour % 8) }) : time;
}
