import { z } from "zod";
import { placeholdersIn } from "./address";
import { durationSchema } from "./due";
import { fieldKey, name } from "./primitives";
import { isConfinedPath } from "./service";
import { replyPath } from "./service-settings";

function pathWith(placeholders: string[], rule: string): z.ZodString {
  return z
    .string()
    .trim()
    .max(2_000)
    .refine(
      (path) => isConfinedPath(path) && !path.includes("#") && `${placeholdersIn(path)}` === `${placeholders}`,
      rule,
    );
}

const path = pathWith([], 'A path begins with one "/", and has no "..", "#" or braces');
/** Where the rows are in a reply. Default: the reply itself. */
const at = replyPath.optional();

/** `param` is the query parameter that asks for a page, and `next` is where a reply names the page after it. */
const paging = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("page"), param: name, first: z.int().min(0).max(1).default(1) }),
  z.strictObject({ type: z.literal("offset"), param: name }),
  z.strictObject({ type: z.literal("cursor"), param: name, next: replyPath }),
  /** Without `next`, the link is in the `Link` header. */
  z.strictObject({ type: z.literal("link"), next: replyPath.optional() }),
]);

/** Where a table's rows come from, if a service keeps them. Every request is a GET. */
export const tableSourceSchema = z.strictObject({
  connection: name,
  /** Where each column's value is in the service's record. Default: under the column's key. */
  columns: z.record(fieldKey, replyPath).default({}),
  /** Copies the service's list into the table, on a schedule. `total` is where a reply counts the whole list. */
  refresh: z
    .strictObject({
      path,
      at,
      every: durationSchema.regex(/[mhd]$/, "A table is refreshed at most once a minute: use m, h or d"),
      paging: paging.optional(),
      total: replyPath.optional(),
    })
    .optional(),
  /** Makes lookup fields search the service as people type, and check the chosen row at `rowPath`. */
  search: z
    .strictObject({
      path,
      param: name,
      at,
      rowPath: pathWith(["key"], 'This path begins with one "/" and holds {key} once, as in /suppliers/{key}'),
      rowAt: at,
    })
    .optional(),
});

export type TableSource = z.infer<typeof tableSourceSchema>;
export type Refresh = NonNullable<TableSource["refresh"]>;
export type Paging = z.infer<typeof paging>;
