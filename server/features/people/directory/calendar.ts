import { IANAZone } from "luxon";
import { z } from "zod";
import type { Calendar } from "../../../core/engine/world";
import { inputRules } from "../../../core/input-rules";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { lockDirectory } from "./edit";

const time = z.iso.time({ precision: -1 });
const dates = z.array(z.iso.date()).max(5_000);

export const timeZone = z.string().refine((zone) => IANAZone.isValidZone(zone), inputRules.timeZone.en);

export const calendarSchema = z.strictObject({
  timeZone,
  weekdays: z.array(z.int().min(1).max(7)).min(1).max(7),
  hours: z
    .array(z.strictObject({ from: time, to: time.or(z.literal("24:00")) }))
    .min(1)
    .max(12)
    .refine(
      (periods) => periods.every(({ from, to }, index) => from < to && from >= (periods[index - 1]?.to ?? "")),
      inputRules.workingPeriods.en,
    ),
  holidays: dates.default([]),
  extraWorkdays: dates.default([]),
}) satisfies z.ZodType<Calendar>;

/** Deadlines that are already set keep their moment. */
export async function saveCalendar(unit: UnitOfWork, calendar: z.infer<typeof calendarSchema>): Promise<void> {
  await lockDirectory(unit);
  await unit.tx.directory.updateMany({ data: { calendar } });
}
