import { type Due, dueSchema, type Span } from "../definition/due";
import type { ApprovalInput, Context } from "./context";
import type { Properties } from "./properties";
import { say } from "./sentences";
import { isVariable } from "./variables";

const secondsPerUnit = { s: 1, m: 60, h: 3_600, d: 86_400 };
const longestAmount = 99_999;

export function timesOf(properties: Properties, context: Context): Pick<ApprovalInput, "deadline" | "reminder"> {
  const { differences } = context;
  const due = dueOf(properties, "expireTime", context);
  const automatic = properties.text("autoExecute") ?? "N";
  // jeeflow passes a task on a capital Y alone, and no other spelling should start approving things.
  const passes = automatic === "Y" && due !== undefined;
  if (!passes && !/^(n|0|false)$/i.test(automatic)) differences.noEffect(["autoExecute"], properties.node);
  if (passes) differences.add(say.passesAtDeadline, properties.node);

  const first = dueOf(properties, "reminderTime", context);
  const repeat = first && spanOf(properties.text("reminderRepeat") ?? "");
  if (first && !repeat && properties.has("reminderRepeat")) differences.noEffect(["reminderRepeat"], properties.node);
  return { deadline: due && { due, action: passes ? "pass" : "none" }, reminder: first && { first, repeat } };
}

export function dueOf(properties: Properties, key: string, { form, differences }: Context): Due | undefined {
  const text = properties.text(key);
  if (text === undefined) return undefined;
  const due = isVariable(text) ? { field: form.read(text, "dateTime").key } : (spanOf(text) ?? momentOf(text));
  if (due) {
    differences.add(say.ownClock);
  } else {
    differences.add(say.noTime(key, text), properties.node);
  }
  return due;
}

/** Converts a duration such as `2h` to elapsed time, as jeeflow counts it. Too many digits move it to a larger unit. */
function spanOf(text: string): Span | undefined {
  const [, amount, unit] = /^(\d+)\s*([smhd])$/i.exec(text) ?? [];
  const units = Object.entries(secondsPerUnit);
  const given = units.find(([name]) => name === unit?.toLowerCase());
  if (!given) return undefined;
  const seconds = Number(amount) * given[1];
  const fit = units.find(([, size]) => size >= given[1] && seconds / size <= longestAmount);
  return fit && seconds > 0 ? { after: `${Math.ceil(seconds / fit[1])}${fit[0]}`, clock: "elapsed" } : undefined;
}

function momentOf(text: string): Due | undefined {
  const at = /^\d{4}-\d\d-\d\d$/.test(text) ? `${text}T00:00:00` : text.replace(" ", "T");
  return dueSchema.safeParse({ at }).data ?? dueSchema.safeParse({ nextTimeOfDay: text.padStart(5, "0") }).data;
}
