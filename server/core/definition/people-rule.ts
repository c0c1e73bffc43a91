import { z } from "zod";
import { attributeValue } from "./attribute";
import { limits } from "./limits";
import { expression, fieldKey, name, ownRules } from "./primitives";

/** Whom a rule starts from: the starter (default), the last approver, or a person or department in the form. */
const subject = z.union([z.enum(["starter", "previous"]), z.strictObject({ field: fieldKey })]);
/** Narrows a role or post to those who serve the starter's department, or the nearest one above it. */
const scope = z.literal("starterDepartment").optional();
const level = z.int().min(1).max(50);

/** The rules that find people from the directory and the form alone, without calling an extension. */
export const directoryRuleSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("users"), users: z.array(name).min(1).max(limits.approvers) }),
  z.strictObject({ type: z.literal("starter") }),
  z.strictObject({ type: z.literal("role"), role: name, scope }),
  z.strictObject({ type: z.literal("post"), post: name, scope }),
  z.strictObject({ type: z.literal("manager"), of: subject.optional(), level: level.optional() }),
  z.strictObject({ type: z.literal("managerChain"), of: subject.optional(), upTo: level.optional() }),
  z.strictObject({
    type: z.enum(["departmentHead", "departmentSupervisor"]),
    of: subject.optional(),
    level: level.optional(),
  }),
  /** The people named in a field, or with `holds: "posts"`, the holders of the posts named in it. */
  z.strictObject({ type: z.literal("field"), field: fieldKey, holds: z.enum(["people", "posts"]).optional() }),
  z.strictObject({ type: z.literal("administrators") }),
  /** The people named in someone's attribute, such as the starter's HR partner. */
  z.strictObject({ type: z.literal("attribute"), attribute: fieldKey, of: subject.optional() }),
  /** The people whose attribute matches `value`, or what `field` holds, or with neither, the starter's own. */
  z.strictObject({
    type: z.literal("withAttribute"),
    attribute: fieldKey,
    value: attributeValue.optional(),
    field: fieldKey.optional(),
    /** Narrows them to the holders of this role. */
    role: name.optional(),
  }),
]);

export const peopleRuleSchema = z.discriminatedUnion("type", [
  ...directoryRuleSchema.options,
  z.strictObject({ type: z.literal("custom"), name }),
  /** An approval matrix: the people in the column `people` of the rows that `match`, and whose limit `covers` a value. */
  z.strictObject({
    type: z.literal("table"),
    table: name,
    match: z.record(fieldKey, expression).optional(),
    covers: z
      .record(fieldKey, expression)
      .refine((covers) => Object.keys(covers).length <= 1, ownRules.oneLimit.en)
      .optional(),
    people: fieldKey,
  }),
]);

export const directoryRules = z.array(directoryRuleSchema).min(1).max(50);

/** A fixed group, such as those who own a flow or may start it. */
export const audienceSchema = z.strictObject({
  users: z.array(name).max(limits.approvers).optional(),
  roles: z.array(name).max(100).optional(),
  departments: z.array(name).max(100).optional(),
});

export type DirectoryRule = z.infer<typeof directoryRuleSchema>;
export type PeopleRule = z.infer<typeof peopleRuleSchema>;
export type Audience = z.infer<typeof audienceSchema>;
