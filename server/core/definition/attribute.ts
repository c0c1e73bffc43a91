import { z } from "zod";
import { valueTypes } from "./field";
import { fieldKey, label, prose } from "./primitives";

const common = {
  key: fieldKey,
  label,
  help: prose.optional(),
  placeholder: label.optional(),
  /** Whether only the person and administrators may see its value. */
  private: z.boolean().optional(),
};

/** Something that the company records about each person, such as a grade. It is described like a form field. */
export const attributeSchema = z.discriminatedUnion("type", [
  z.strictObject({ ...common, ...valueTypes.text }),
  z.strictObject({ ...common, ...valueTypes.number }),
  z.strictObject({ ...common, ...valueTypes.money }),
  z.strictObject({ ...common, ...valueTypes.simple }),
  z.strictObject({ ...common, ...valueTypes.dateRange }),
  z.strictObject({ ...common, ...valueTypes.choice }),
  z.strictObject({ ...common, ...valueTypes.name }),
]);

/** One value to look for among people's attributes. */
export const attributeValue = z.union([label, z.number(), z.boolean()]);

export const attributeTypes = attributeSchema.options.flatMap(({ shape }) =>
  "options" in shape.type ? shape.type.options : shape.type.value,
);

export type Attribute = z.infer<typeof attributeSchema>;
