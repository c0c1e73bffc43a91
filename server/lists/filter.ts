import { z } from "zod";
import { name } from "../definition/primitives";
import { byPlace } from "../views/paging";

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

const moment = z.iso
  .datetime({ offset: true })
  .transform((text) => new Date(text))
  .pipe(z.date().min(new Date("1900-01-01")).max(new Date("9999-01-01")));

const step = z.string().min(1).max(2_000);

const anyList = z.strictObject({
  q: z.string().trim().max(200).optional(),
  flow: name.optional(),
  state: z.union([state, z.array(state).min(1).max(state.options.length)]).optional(),
  starter: name.optional(),
  businessKey: name.optional(),
  from: moment.optional(),
  /** Exclusive. */
  to: moment.optional(),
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
  done: anyList,
  copied: anyList.extend({ unread: z.boolean().optional() }),
  mine: requests,
  all: requests,
};

export type ListName = keyof typeof filters;
export type Filter = z.infer<typeof filters.copied> & z.infer<typeof requests>;

export const listName = z.enum(Object.keys(filters) as ListName[]);

export const pageOfList = { ...byPlace, exactTotal: z.boolean().optional() };
