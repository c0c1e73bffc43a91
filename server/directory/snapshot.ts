import { directoryOf } from "../engine/directory";
import type { Calendar, Department, Directory, Person } from "../engine/world";
import type { Tx } from "../store/database";
import { Prisma } from "../store/generated/client";

export interface ListedPerson extends Person {
  email?: string;
}

/** The whole directory at one revision. Every action shares it, so nothing may change it. */
export interface Snapshot extends Directory {
  revision: bigint;
  people: readonly ListedPerson[];
  departments: readonly Department[];
  person(username: string): ListedPerson | undefined;
}

interface Contents {
  people: ListedPerson[];
  departments: Department[];
  calendar?: Calendar;
}

/** A sub-select, so that an action learns the revision from the read that it makes anyway. */
export const directoryRevision = Prisma.sql`(SELECT revision FROM directory)`;

export async function readRevision(tx: Tx): Promise<bigint> {
  const [{ revision }] = await tx.$queryRaw<[{ revision: bigint }]>`SELECT ${directoryRevision}`;
  return revision;
}

/** One statement, so that the contents are those of the revision. */
export async function loadSnapshot(tx: Tx): Promise<Snapshot> {
  const [{ revision, json }] = await tx.$queryRaw<[{ revision: bigint; json: string }]>`
    SELECT revision, json_strip_nulls(json_build_object(
      'calendar', calendar,
      'departments', (SELECT coalesce(json_agg(d ORDER BY name), '[]') FROM department d),
      'people', (
        SELECT coalesce(json_agg(p ORDER BY username), '[]') FROM (
          SELECT username, name, email, active, access, manager, departments, roles, posts,
                 coalesce(rules, '[]') AS "standIns"
          FROM person LEFT JOIN (
            SELECT holder, json_agg(json_build_object(
              'deputy', deputy, 'flows', flows,
              'from', extract(epoch FROM starts_at) * 1000, 'until', extract(epoch FROM ends_at) * 1000
            ) ORDER BY id) AS rules
            FROM stand_in GROUP BY holder
          ) s ON holder = username
        ) p
      )
    ))::text AS json
    FROM directory`;
  const contents: Contents = JSON.parse(json);
  return { ...contents, ...directoryOf(contents), revision };
}
