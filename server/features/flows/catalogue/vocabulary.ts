import { lineOfDepartments } from "../../../core/engine/directory";
import type { ListedDepartment, Snapshot } from "../../../runtime/directory/snapshot";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";

/** The names that a flow may use in this installation, for the designer to offer and check. */
export type InstalledNames = Record<
  | "people"
  | "departments"
  | "formerDepartments"
  | "staffedDepartments"
  | "flows"
  | "connections"
  | "interceptors"
  | "approverRules"
  | "decisionHandlers"
  | "handlers"
  | "query"
  | "command",
  string[]
>;

export async function vocabularyOf(
  { tx, runtime: { config } }: UnitOfWork,
  directory: Snapshot,
): Promise<InstalledNames> {
  const byName = { select: { name: true }, orderBy: { name: "asc" } } as const;
  const namesOf = (rows: readonly { name: string }[]): string[] => rows.map(({ name }) => name);
  const executors = (kind: string): string[] =>
    Object.entries(config.executors ?? {}).flatMap(([name, executor]) => (executor.kind === kind ? [name] : []));
  return {
    people: directory.people.flatMap(({ username, active }) => (active ? [username] : [])),
    departments: namesOf(directory.departments),
    formerDepartments: directory.departments.flatMap(({ formerNames }) => formerNames),
    staffedDepartments: staffedDepartments(directory).flatMap((department) =>
      [department.name, ...department.formerNames].filter((name) => directory.department(name) === department),
    ),
    flows: namesOf(await tx.processDefine.findMany({ ...byName, distinct: "name" })),
    connections: namesOf(await tx.connection.findMany(byName)),
    interceptors: Object.keys(config.interceptors ?? {}),
    approverRules: Object.keys(config.approverRules ?? {}),
    decisionHandlers: Object.keys(config.decisionHandlers ?? {}),
    handlers: Object.keys(config.handlers ?? {}),
    query: executors("query"),
    command: executors("command"),
  };
}

/** The departments with an active person in them or under them. */
export function staffedDepartments(directory: Snapshot): ListedDepartment[] {
  const own = new Set(directory.people.flatMap(({ active, departments }) => (active ? departments : [])));
  const staffed = new Set([...own].flatMap((name) => lineOfDepartments(directory, name)));
  return directory.departments.filter((department) => staffed.has(department));
}
