import { Prisma } from "../../../db/generated/client";
import type { DoneOutcome } from "../../../db/store/rows";
import { administeredVersions, type Reader } from "../../../runtime/actions/access";
import { cursorAt, cut, type ListPosition, type Page, type Window } from "../../../runtime/paging";
import { conditionsOf } from "./conditions";
import type { Filter, ListName } from "./filter";
import { matching } from "./search";

const { sql, raw, join } = Prisma;

/** What each list's rows hold besides their place. */
interface Columns {
  todo: { node: string };
  done: { node: string; outcome: DoneOutcome; openedAt: Date; holder: string | null; standIn: string | null };
  copied: { unread: boolean };
  mine: object;
  all: object;
}

export type ListRow<List extends ListName> = ListPosition & Columns[List];
export type Listing = Filter & Window & { exactTotal?: boolean; withForm?: boolean };

export interface ListPage<Item> extends Page<Item> {
  /** If not, there are more rows than `total`. */
  totalIsExact: boolean;
}

interface Source {
  /** A table of one person's rows, `r`. Without one, the rows are the requests themselves. */
  table?: string;
  at: string;
  number?: string;
  columns?: string;
}

const sources: Record<ListName, Source> = {
  todo: { table: "inbox_item", at: "r.opened_at", number: "r.task", columns: "r.node" },
  done: {
    table: "done_task",
    at: "r.done_at",
    number: "r.task",
    columns: 'r.node, outcome, opened_at AS "openedAt", holder, stand_in AS "standIn"',
  },
  copied: { table: "copy", at: "r.copied_at", columns: "r.read_at IS NULL AS unread" },
  mine: { at: "p.created_at" },
  all: { at: "p.created_at" },
};

/**
 * Totals stop at these counts, except for a person's own unfiltered list. A join costs a look-up for each row, so it
 * stops sooner.
 */
const countedUpTo = { alone: 1_000, joined: 200 };

/**
 * Planner settings for filtered lists. The best plan depends on how rare the values are, so each is planned afresh. No
 * list runs long enough to gain from JIT or parallel workers.
 */
export const planning = sql`
  SELECT set_config(name, value, true) FROM (VALUES
    ('plan_cache_mode', 'force_custom_plan'), ('jit', 'off'), ('max_parallel_workers_per_gather', '0'),
    ('random_page_cost', '1.1')) AS settings (name, value)`;

export async function pageOf<List extends ListName>(
  reader: Reader,
  list: List,
  { limit, cursor, offset, exactTotal, ...filter }: Listing,
): Promise<ListPage<ListRow<List>>> {
  const { rows, count, isWhole } = await select(reader, list, filter);
  const most = exactTotal || isWhole ? undefined : countedUpTo[filter.q || sources[list].table ? "joined" : "alone"];
  const found = await rows({ limit: limit + 1, cursor, offset });
  const { rows: items, nextCursor } = cut(found, limit, cursorAt);
  const total = cursor || offset || nextCursor ? await count(most && most + 1) : items.length;
  return { items, nextCursor, total: Math.min(total, most ?? total), totalIsExact: total <= (most ?? total) };
}

interface Selection<List extends ListName> {
  /** Whether this is a person's own list with no filter. */
  isWhole: boolean;
  /** `FROM … WHERE …`, in which `p` is the request. */
  matches: Prisma.Sql;
  rows(window: Window): Promise<ListRow<List>[]>;
  count(upTo?: number): Promise<number>;
}

/** The rows of one of the reader's lists that pass a filter. */
export async function select<List extends ListName>(
  reader: Reader,
  list: List,
  filter: Filter,
): Promise<Selection<List>> {
  const { tx } = reader.unit;
  const { table, at, number, columns } = sources[list];
  const id = table ? "r.instance_id" : "p.id";
  const narrowing = await conditionsOf(reader, list, filter, { id: raw(id), at: raw(at) });
  const isWhole = narrowing.length === 0 && !filter.q && list !== "all";
  if (!isWhole) await tx.$executeRaw(planning);
  if (filter.q) narrowing.push(await matching(reader, filter.q, raw(id)));

  // PostgreSQL leaves out the join if no condition needs it.
  const matches = sql`
    FROM ${raw(table ? `${table} r LEFT JOIN process_instance p ON p.id = ${id}` : "process_instance p")}
    WHERE ${join([await scopeOf(reader, list), ...narrowing], " AND ")}`;
  const keys = number ? [at, id, number] : [at, id];
  const [beyond, direction] = filter.sort === "oldest" ? [">", "ASC"] : ["<", "DESC"];

  return {
    isWhole,
    matches,
    rows({ limit, cursor, offset = 0 }) {
      const place = cursor && [cursor.at, cursor.instanceId, cursor.number].slice(0, keys.length);
      return tx.$queryRaw`
        SELECT ${raw(`${at} AS at, ${id} AS "instanceId", ${number ?? 0} AS number${columns ? `, ${columns}` : ""}`)}
        ${matches} ${place ? sql`AND (${raw(keys.join())}) ${raw(beyond)} (${join(place)})` : Prisma.empty}
        ORDER BY ${raw(keys.map((key) => `${key} ${direction}`).join())} LIMIT ${limit} OFFSET ${offset}`;
    },
    async count(upTo) {
      const first = upTo ? sql`LIMIT ${upTo}` : Prisma.empty;
      const [{ count }] = await tx.$queryRaw<
        [{ count: number }]
      >`SELECT count(*)::int FROM (SELECT ${matches} ${first}) r`;
      return count;
    },
  };
}

async function scopeOf(reader: Reader, list: ListName): Promise<Prisma.Sql> {
  if (list === "mine") return sql`p.starter = ${reader.me.username}`;
  if (list !== "all") return sql`r.username = ${reader.me.username}`;
  const versions = await administeredVersions(reader);
  return versions ? sql`p.define_id = ANY (${versions}::bigint[])` : sql`true`;
}
