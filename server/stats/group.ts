import type { Reader } from "../runtime/access";
import { Prisma } from "../store/generated/client";
import { named, titleOf } from "../views/naming";
import {
  decidedTasks,
  type Facts,
  type Figures,
  heldTasks,
  openTasks,
  requests,
  type Scope,
  tallies,
  timings,
} from "./facts";

const { sql } = Prisma;

export interface Group extends Figures {
  key: string;
  label: string;
  /** The name of a step's flow. */
  flow?: string;
}

/** `version` is the id of the newest version that a flow's or a step's facts come from. */
type Labeller = (reader: Reader, key: string, version: number) => string | Promise<string>;

interface Grouping {
  facts: Facts;
  /** Rows for which it is null are left out. */
  key: Prisma.Sql;
  label?: Labeller;
  /** What the labeller is given. */
  version?: Prisma.Sql;
  perFlow?: boolean;
}

const newest = sql`max(define_id)`;
const byPerson = { key: sql`username`, label: ((reader, key) => named(reader.directory, key).name) as Labeller };
const byStep = { key: sql`node`, label: stepTitle, version: newest, perFlow: true };
const duration = sql`(ARRAY['sameDay', '1to3d', '3to7d', 'over7d'])[1 + width_bucket(seconds / 86400, '{1, 3, 7}'::float8[])]`;

const groupings = {
  flow: { facts: requests, key: sql`name`, label: flowTitle, version: newest },
  state: { facts: requests, key: sql`status` },
  category: { facts: requests, key: sql`coalesce(category, '')` },
  starter: { facts: requests, ...byPerson },
  duration: { facts: requests, key: duration },
  approver: { facts: decidedTasks, ...byPerson },
  step: { facts: decidedTasks, ...byStep },
  waitingApprover: { facts: heldTasks, ...byPerson },
  waitingStep: { facts: openTasks, ...byStep },
} satisfies Record<string, Grouping>;

const orders = { count: sql`count`, time: sql`"medianSeconds"`, overdue: sql`overdue` };

export const dimensions = Object.keys(groupings) as (keyof typeof groupings)[];
export const orderings = Object.keys(orders) as (keyof typeof orders)[];

interface Options {
  dimension: keyof typeof groupings;
  orderBy: keyof typeof orders;
  limit: number;
}

export async function group(reader: Reader, scope: Scope, { dimension, orderBy, limit }: Options): Promise<Group[]> {
  const { facts, key, label, version = sql`0`, perFlow }: Grouping = groupings[dimension];
  const keys = perFlow ? sql`key, flow` : sql`key`;
  const top = sql`ORDER BY ${orders[orderBy]} DESC NULLS LAST, count DESC, ${keys} LIMIT ${limit}`;
  // Names are compared as bytes, which is several times faster than by a language's rules.
  // Only the groups that are shown need their times sorted, unless it is the times that choose them.
  const rows = await scope.tx.$queryRaw<(Omit<Group, "label"> & { version: number })[]>`
    SELECT ${keys}, version, count, "withDeadline", overdue, timings.* FROM (
      SELECT (${key}) COLLATE "C" AS key, ${perFlow ? sql`name COLLATE "C" AS flow,` : Prisma.empty}
             ${version} AS version, ${tallies}
      FROM (${facts(scope)}) facts LEFT JOIN process_define d ON d.id = define_id
      WHERE ${key} IS NOT NULL GROUP BY ${keys} ${orderBy === "time" ? Prisma.empty : top}
    ) groups, LATERAL (SELECT ${timings} FROM (SELECT unnest(times) AS seconds) times) timings ${top}`;

  const groups: Group[] = [];
  for (const { version, ...row } of rows) {
    groups.push({ ...row, label: label ? await label(reader, row.key, version) : row.key });
  }
  return groups;
}

async function flowTitle({ unit }: Reader, _name: string, version: number): Promise<string> {
  return (await unit.runtime.definitions.byId(unit.tx, version)).graph.flow.title;
}

async function stepTitle({ unit }: Reader, node: string, version: number): Promise<string> {
  return titleOf((await unit.runtime.definitions.byId(unit.tx, version)).graph, node);
}
