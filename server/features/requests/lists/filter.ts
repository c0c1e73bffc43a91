import { z } from "zod";
import { name } from "../../../core/definition/primitives";
import { inputRules } from "../../../core/input-rules";
import { byPlace } from "../../../runtime/paging";
import { attributeFilter } from "../../people/directory/attribute-filter";
import { timeZone } from "../../people/directory/calendar";
import { type Comparison, comparison } from "./comparison";

const state = z.enum([
  "open",
  "running",
  "suspended",
  "compensating",
  "completed",
  "rejected",
  "withdrawn",
  "terminated",
  "failed",
]);

const moment = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })])
  .refine((text) => text >= "1900" && text < "9999", inputRules.listYear.en);

const step = z.string().min(1).max(2_000);

const anyList = z.strictObject({
  q: z.string().trim().max(200).optional(),
  flow: name.optional(),
  state: z.union([state, z.array(state).min(1).max(state.options.length)]).optional(),
  starter: name.optional(),
  /** An attribute that the starter has today. */
  starterAttribute: attributeFilter.optional(),
  businessKey: name.optional(),
  from: moment.optional(),
  /** A date includes that whole day. A time is exclusive. */
  to: moment.optional(),
  /** Where days begin. Default: the working calendar's. */
  timeZone: timeZone.optional(),
  overdue: z.literal(true).optional(),
  step: step.optional(),
  sort: z.enum(["newest", "oldest"]).optional(),
});

const requests = anyList.extend({
  /** Which of a request's times `from` and `to` bound. */
  dated: z.enum(["started", "ended"]).optional(),
  holder: name.optional(),
  /** A step that somebody has decided. */
  passed: step.optional(),
});

export const filters = {
  todo: anyList,
  done: anyList.extend({
    /** Only the tasks that the reader decided themselves. */
    decided: z.literal(true).optional(),
  }),
  copied: anyList.extend({ unread: z.boolean().optional() }),
  mine: requests,
  all: requests,
};

export type ListName = keyof typeof filters;
export type Filter = z.infer<typeof filters.copied> &
  z.infer<typeof filters.done> &
  z.infer<typeof requests> & {
    /** Leaves out what joined the list after this. */ asOf?: Date;
    where?: Comparison[];
  };

export const listName = z.enum(Object.keys(filters) as ListName[]);

export const pageOfList = {
  ...byPlace,
  /** Rows to skip, for pages with numbers. It costs as much as reading them, which a cursor does not. */
  offset: z.int32().min(0).optional(),
  exactTotal: z.boolean().optional(),
  where: z.array(comparison).max(30).optional(),
  /** Gives each request its `form`, as far as the reader may see it. */
  withForm: z.boolean().optional(),
};
