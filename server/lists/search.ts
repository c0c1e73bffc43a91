import type { Reader } from "../runtime/access";
import type { Tx } from "../store/database";
import { Prisma } from "../store/generated/client";
import { everyone } from "./circles";
import { numberOf } from "./number";
import { queryFor } from "./words";

const { sql } = Prisma;

/** With no more matches than this in the whole company, it is quickest to begin from them. */
const few = 2_000;

/** The condition that request `p`, with its text `t`, matches what this reader typed. */
export async function matching({ unit: { tx }, me }: Reader, text: string): Promise<Prisma.Sql> {
  const id = await idNamedBy(tx, text);
  if (id) return sql`p.id = ${id}::bigint`;
  const query = queryFor(text);
  if (!query) return sql`false`;

  // The planner takes two common words to be common together, and would walk a whole list for a pair that is not.
  const found = await tx.$queryRaw<{ id: string }[]>`
    SELECT instance_id::text AS id FROM request_text WHERE words @@ (SELECT ${query}::tsquery) LIMIT ${few + 1}`;
  const matches =
    found.length > few
      ? sql`t.words @@ ${query}::tsquery`
      : sql`t.instance_id = ANY (${found.map(({ id }) => id)}::bigint[])`;
  if (me.access === "administrator") return matches;

  return sql`${matches} AND (t.circles IS NULL OR ${query}::tsquery @@ (
    SELECT string_agg(value, ' ')::tsvector FROM json_each_text(t.circles)
    WHERE key = ${everyone} OR (SELECT insiders -> key ? ${me.username} FROM process_instance WHERE id = t.instance_id)))`;
}

/** "#42" and "PUR-42" name one request. If no flow's numbers begin with INV, "INV-42" is text like any other. */
async function idNamedBy(tx: Tx, text: string): Promise<string | undefined> {
  const [, prefix, id] = text.match(/^(?:#|(\S+)-)([1-9]\d{0,17})$/) ?? [];
  if (!id || !prefix) return id;
  const flows = await tx.$queryRaw<{ name: string }[]>`SELECT name FROM version_counter`;
  return flows.some(({ name }) => numberOf(name, id) === text.toUpperCase()) ? id : undefined;
}
