import { z } from "zod";
import { sameName } from "../../../core/engine/directory";
import type { Calendar, NamedCalendar } from "../../../core/engine/world";
import { inputRules } from "../../../core/input-rules";
import type { Snapshot } from "../../../runtime/directory/snapshot";
import { type Edit, mergeEdit } from "../../../runtime/edits";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { timeZone } from "./changes";
import { lockDirectory } from "./edit";
import { refusal } from "./refusals";

const time = z.iso.time({ precision: -1 });
const dates = z.array(z.iso.date()).max(5_000);

export { timeZone };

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

const maxCalendars = 200;

export function calendarCalled({ calendars }: Snapshot, name: string): NamedCalendar | undefined {
  return calendars.find((calendar) => sameName(calendar.name, name));
}

export function calendarNamed(directory: Snapshot, name: string): NamedCalendar {
  const calendar = calendarCalled(directory, name);
  if (!calendar) throw refusal("CALENDAR_NOT_FOUND", `There is no calendar "${name}".`, { name });
  return calendar;
}

/**
 * Saves the calendar of that name, or with no name the company's. Deadlines that are already set keep their moment, and
 * requests keep the calendar on which their days were counted.
 */
export async function saveCalendar(
  unit: UnitOfWork,
  { isNew, ...edit }: z.infer<typeof calendarSchema> & Edit & { name?: string; isNew?: boolean },
): Promise<Calendar & { name?: string }> {
  const directory = await lockDirectory(unit);
  const present = edit.name === undefined ? directory.calendar : calendarCalled(directory, edit.name);
  const { name: given, ...content } = mergeEdit(edit, present);
  if (given === undefined) {
    await unit.tx.directory.updateMany({ data: { calendar: content } });
    return content;
  }
  if (isNew && present) throw refusal("NAME_TAKEN", `There is already a calendar "${given}".`);
  if (!present && directory.calendars.length >= maxCalendars) {
    throw refusal("TOO_MANY_CALENDARS", `There may be at most ${maxCalendars} calendars.`);
  }
  const name = calendarCalled(directory, given)?.name ?? given;
  await unit.tx.calendar.upsert({ where: { name }, create: { name, content }, update: { content } });
  return { name, ...content };
}

/** Deactivated people do not keep a calendar in use: they get the company's. */
export async function removeCalendar(unit: UnitOfWork, given: string): Promise<string> {
  const directory = await lockDirectory(unit);
  const { name } = calendarNamed(directory, given);
  const user = directory.people.find(({ active, calendar }) => active && calendar === name)?.username;
  if (user) throw refusal("CALENDAR_IN_USE", `"${user}" still has the calendar "${name}".`, { username: user });
  await unit.tx.person.updateMany({ where: { calendar: name }, data: { calendar: null } });
  await unit.tx.calendar.delete({ where: { name } });
  return name;
}
