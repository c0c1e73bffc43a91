import { z } from "zod";
import { name } from "../definition/primitives";

/** What a name in the flow, an assignee or a handler class, stands for. */
export const mappingSchema = z.record(
  name,
  z.union([z.strictObject({ person: name }), z.strictObject({ role: name }), z.strictObject({ field: name })], {
    error: "A name maps to { person }, { role } or { field }",
  }),
);

export type Mapping = z.infer<typeof mappingSchema>;
