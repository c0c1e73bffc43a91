import { z } from "zod";
import { inputRules } from "../../../core/input-rules";
import { Prisma } from "../../../db/generated/client";

const { sql, raw } = Prisma;

const operators = {
  in: "= ANY",
  notIn: "<> ALL",
  above: "> ANY",
  atLeast: ">= ANY",
  below: "< ANY",
  atMost: "<= ANY",
};
const patterns = { contains: ["%", "%"], startsWith: ["", "%"], endsWith: ["%", ""] };

const ordering = z.enum(Object.keys(operators) as (keyof typeof operators)[]);
const likeness = z.enum(Object.keys(patterns) as (keyof typeof patterns)[]);

function some(value: z.ZodType<string, string>): z.ZodArray<typeof value> {
  return z.array(value).max(200);
}

/** Holds when the column compares so with any of the values, or for `notIn`, with all of them. */
export const comparison = z.discriminatedUnion("column", [
  z.strictObject({
    column: z.enum(["flow", "flowTitle", "category", "state", "starter", "businessKey", "step"]),
    is: z.enum([...ordering.options, ...likeness.options]),
    values: some(z.string().max(500)),
  }),
  z.strictObject({
    column: z.enum(["id", "definitionId", "version"]),
    is: ordering,
    values: some(z.string().regex(/^\d{1,18}$/, inputRules.wholeNumber.en)),
  }),
  z.strictObject({
    column: z.enum(["at", "startedAt"]),
    is: ordering,
    values: some(z.iso.datetime().refine((text) => text >= "1900", inputRules.yearFrom1900.en)),
  }),
]);

export type Comparison = z.infer<typeof comparison>;

/** `at` is the list's own time and `step` its task's node. Times are compared to the second, and patterns ignore case. */
export function comparisonSql({ column, is, values }: Comparison, own: Record<"at" | "step", Prisma.Sql>): Prisma.Sql {
  const ofVersion = (name: string): Prisma.Sql => sql`(SELECT ${raw(name)} FROM process_define WHERE id = p.define_id)`;
  const columns: Record<typeof column, [Prisma.Sql, type?: string]> = {
    flow: [ofVersion("name")],
    flowTitle: [ofVersion("title")],
    category: [ofVersion("category")],
    state: [sql`p.status::text`],
    starter: [sql`p.starter`],
    businessKey: [sql`p.business_key`],
    step: [own.step],
    id: [sql`p.id`, "bigint"],
    definitionId: [sql`p.define_id`, "bigint"],
    version: [ofVersion("version"), "bigint"],
    at: [sql`date_trunc('second', ${own.at})`, "timestamptz"],
    startedAt: [sql`date_trunc('second', p.created_at)`, "timestamptz"],
  };
  const [value, type = "text"] = columns[column];
  if (is !== "contains" && is !== "startsWith" && is !== "endsWith") {
    return sql`${value} ${raw(operators[is])} (${values}::${raw(type)}[])`;
  }
  const escaped = values.map((text) => patterns[is].join(text.replace(/[\\%_]/g, "\\$&")));
  return sql`${value} ILIKE ANY (${escaped}::text[])`;
}
