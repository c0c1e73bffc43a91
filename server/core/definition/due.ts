import { z } from "zod";
import { fieldKey, ownRules } from "./primitives";

/** A whole number of seconds, minutes, hours or days: `90m`, `2d`. */
export const durationSchema = z.string().regex(/^[1-9]\d{0,4}[smhd]$/, ownRules.duration.en);

/** Durations count working time unless the clock is `elapsed`. */
const clock = z.enum(["working", "elapsed"]).optional();

export const spanSchema = z.strictObject({ after: durationSchema, clock });

/** When something is due. Times with no offset are read in the calendar's time zone. */
export const dueSchema = z.union([
  spanSchema,
  z.strictObject({ at: z.iso.datetime({ local: true, offset: true }) }),
  z.strictObject({ nextTimeOfDay: z.iso.time({ precision: -1 }) }),
  z.strictObject({ field: fieldKey }),
]);

export type Span = z.infer<typeof spanSchema>;
export type Due = z.infer<typeof dueSchema>;
