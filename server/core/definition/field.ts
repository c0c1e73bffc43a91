import { z } from "zod";
import { currencyCode } from "./currency";
import { limits } from "./limits";
import { expression, fieldKey, label, ownRules, prose } from "./primitives";

const shown = { key: fieldKey, label, help: prose.optional(), showWhen: expression.optional() };
const asked = { ...shown, required: z.boolean().optional(), placeholder: label.optional() };
const entered = { ...asked, default: z.json().optional() };
const range = { min: z.number().optional(), max: z.number().optional() };
const currency = z.string().regex(currencyCode, ownRules.currency.en);
const options = z
  .array(z.strictObject({ value: label, label }))
  .min(1)
  .max(limits.options);

const columnSchema = z.discriminatedUnion("type", [
  z.strictObject({
    ...entered,
    type: z.enum(["text", "longText"]),
    maxLength: z.int().min(1).max(limits.textLength).optional(),
  }),
  z.strictObject({ ...entered, ...range, type: z.literal("number"), integer: z.boolean().optional() }),
  z.strictObject({ ...entered, ...range, type: z.literal("money"), currency }),
  z.strictObject({ ...entered, type: z.enum(["date", "dateTime", "dateRange", "yesNo"]) }),
  z.strictObject({ ...entered, type: z.enum(["choice", "multiChoice"]), options }),
  z.strictObject({ ...entered, type: z.enum(["person", "department"]), multiple: z.boolean().optional() }),
  z.strictObject({
    ...asked,
    type: z.literal("attachments"),
    maxFiles: z.int().min(1).max(limits.files).optional(),
    maxMb: z.int().min(1).max(limits.fileMb).optional(),
  }),
  /** With a currency, the result is money. In a table, `row` is the line being computed. */
  z.strictObject({ ...shown, type: z.literal("computed"), value: expression, currency: currency.optional() }),
]);

export const fieldSchema = z.discriminatedUnion("type", [
  ...columnSchema.options,
  z.strictObject({
    ...shown,
    type: z.literal("table"),
    required: z.boolean().optional(),
    columns: z.array(columnSchema).min(1).max(limits.fields),
    maxRows: z.int().min(1).max(limits.tableRows).optional(),
  }),
  /** A heading for the fields that follow it. It holds no value. */
  z.strictObject({ ...shown, type: z.literal("section") }),
]);

export const fieldRightSchema = z.enum(["hidden", "read", "edit"]);

export type Column = z.infer<typeof columnSchema>;
export type Field = z.infer<typeof fieldSchema>;
export type FieldRight = z.infer<typeof fieldRightSchema>;

/** Fields with the same signature hold the same kind of value. */
export function signatureOf(field: Field): string {
  return [field.type, "currency" in field && field.currency, "multiple" in field && field.multiple]
    .filter(Boolean)
    .join();
}
