import { z } from "zod";
import { limits } from "./limits";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** A form's values by field key. A blank field is absent. */
export type Values = Record<string, Json>;

/** Ids and keys index plain objects, so none may be a name that every object inherits. */
const ownName = z.string().refine((name) => !(name in Object.prototype), "This name is reserved");

/** The name of a flow, a role, a person, an extension or the like. */
export const name = z.string().trim().min(1).max(200);
export const label = z.string().trim().min(1).max(500);
export const prose = z.string().max(limits.textLength);
export const expression = z.string().trim().min(1).max(limits.expressionLength);

/** A slash is kept for the steps of a sub-process, as in `legal/review`. */
export const nodeId = ownName.regex(/^[^/\p{Cc}]{1,200}$/u, "An id has 1 to 200 characters and no slash");

export const fieldKey = ownName.regex(
  /^[\p{L}_][\p{L}\p{N}_]{0,99}$/u,
  "A key starts with a letter and holds only letters, digits and underscores",
);
