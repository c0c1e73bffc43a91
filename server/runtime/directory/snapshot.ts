import { directoryOf, fold } from "../../core/engine/directory";
import type { Calendar, Department, Directory, Person } from "../../core/engine/world";
import type { Tx } from "../../db/client/database";
import { Prisma, type Webhook } from "../../db/generated/client";

export interface ListedPerson extends Person {
  email?: string;
}

export interface ListedDepartment extends Department {
  formerNames: string[];
  /** Absent if it has never been moved. */
  formerParents?: string[];
}

/** The whole directory at one revision. Every action shares it, so nothing may change it. */
export interface Snapshot extends Directory {
  revision: bigint;
  /** Whether a mail server is set up. */
  sendsMail?: boolean;
  people: readonly ListedPerson[];
  departments: readonly ListedDepartment[];
  /** The enabled webhooks. They are cached here, so that an action needs no statement to find them. */
  webhooks?: readonly Pick<Webhook, "id" | "events" | "flows" | "hiddenFields">[];
  /** Finds a department by its name, or by a former name that no other department has taken. */
  department(name: string): ListedDepartment | undefined;
  person(username: string): ListedPerson | undefined;
}

interface Contents {
  people: readonly ListedPerson[];
  departments: readonly ListedDepartment[];
  calendar?: Calendar;
  sendsMail?: boolean;
}

/** A sub-select, so that an action learns the revision from the read that it makes anyway. */
export const directoryRevision = "(SELECT revision FROM directory)";

export async function readRevision(tx: Tx): Promise<bigint> {
  const [{ revision }] = await tx.$queryRaw<[{ revision: bigint }]>`SELECT ${Prisma.raw(directoryRevision)}`;
  return revision;
}

/** One statement, so that the contents are those of the revision. */
export async function loadSnapshot(tx: Tx): Promise<Snapshot> {
  const [{ revision, json }] = await tx.$queryRaw<[{ revision: bigint; json: string }]>`
    SELECT revision, json_strip_nulls(json_build_object(
      'calendar', calendar,
      'sendsMail', EXISTS (SELECT FROM mail_server),
      'webhooks', (
        SELECT json_agg(w) FROM (SELECT id, events, flows, hidden_fields AS "hiddenFields" FROM webhook WHERE enabled) w
      ),
      'departments', (
        SELECT coalesce(json_agg(d ORDER BY name), '[]')
        FROM (SELECT name, parent, heads, supervisors, former_names AS "formerNames",
                     nullif(former_parents, '{}') AS "formerParents" FROM department) d
      ),
      'people', (
        SELECT coalesce(json_agg(p ORDER BY username), '[]') FROM (
          SELECT username, name, email, active, access, manager, departments, roles, posts,
                 coalesce(rules, '[]') AS "standIns"
          FROM person LEFT JOIN (
            SELECT holder, json_agg(json_build_object(
              'deputy', deputy, 'flows', flows,
              'from', extract(epoch FROM starts_at) * 1000, 'until', extract(epoch FROM ends_at) * 1000
            ) ORDER BY id) AS rules
            FROM stand_in WHERE enabled GROUP BY holder
          ) s ON holder = username
        ) p
      )
    ))::text AS json
    FROM directory`;
  return snapshotOf(JSON.parse(json), revision);
}

export function snapshotOf(contents: Contents, revision: bigint): Snapshot {
  const { departments } = contents;
  const byName = new Map([
    ...departments.flatMap((department) => department.formerNames.map((name) => [fold(name), department] as const)),
    ...departments.map((department) => [fold(department.name), department] as const),
  ]);
  const department = (name: string): ListedDepartment | undefined => byName.get(fold(name));
  const renamed = departments
    .map((each) => [each.name, each.formerNames.filter((name) => department(name) === each)] as const)
    .filter(([, names]) => names.length > 0);
  const formerDepartmentNames = renamed.length > 0 ? Object.fromEntries(renamed) : undefined;
  return { ...contents, ...directoryOf(contents), department, formerDepartmentNames, revision };
}
