import { z } from "zod";
import { isRecord } from "../../../core/definition/plain-json";
import { name } from "../../../core/definition/primitives";
import { inputRules } from "../../../core/input-rules";

export const plainName = name.regex(/^[^\p{Cc}\p{Cs}]*$/u, inputRules.printableName.en);

export const username = plainName.regex(/^[^@]/, inputRules.usernameStart.en);

/** Spreadsheets export an empty cell as an empty string. Like null, it clears the value. */
function clearable(schema: z.ZodType<string, string>): z.ZodType<string | null | undefined, string | null | undefined> {
  return z
    .string()
    .trim()
    .nullish()
    .transform((text) => (text === "" ? null : text))
    .pipe(schema.nullish());
}

const names = z.array(plainName).max(100);
const assignments = z
  .array(z.union([plainName, z.strictObject({ name: plainName, serves: names.optional() })]))
  .max(100);

/** What is left out stays as it is. */
export const personChange = z.strictObject({
  username,
  name: plainName.optional(),
  email: clearable(z.email({ pattern: z.regexes.unicodeEmail }).toLowerCase()).optional(),
  active: z.boolean().optional(),
  access: z.enum(["member", "designer", "administrator"]).optional(),
  manager: clearable(name).optional(),
  /** The main department. It is applied after `departments`. */
  department: clearable(plainName).optional(),
  departments: names.optional(),
  roles: assignments.optional(),
  posts: assignments.optional(),
});

export const departmentChange = z.strictObject({
  name: plainName,
  parent: clearable(plainName).optional(),
  heads: names.optional(),
  supervisors: names.optional(),
});

export const directoryChanges = z.strictObject({
  users: z.array(personChange).max(50_000).default([]),
  departments: z.array(departmentChange).max(10_000).default([]),
});

/** Cuts each list after a few faulty entries. Explaining every fault of a long one would take gigabytes. */
export function upToFaults(sent: unknown): unknown {
  function cut(list: unknown, entry: z.ZodType): unknown {
    if (!Array.isArray(list)) return list;
    let faulty = 0;
    const last = list.findIndex((each) => !z.validate(entry, each) && ++faulty === 5);
    return last < 0 ? list : list.slice(0, last + 1);
  }
  if (!isRecord(sent)) return sent;
  return { ...sent, users: cut(sent.users, personChange), departments: cut(sent.departments, departmentChange) };
}

export type PersonChange = z.infer<typeof personChange>;
export type DepartmentChange = z.infer<typeof departmentChange>;
export type DirectoryChanges = z.infer<typeof directoryChanges>;
