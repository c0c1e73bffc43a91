import type { Snapshot } from "../../../runtime/directory/snapshot";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";

/** The names that a flow may use in this installation, for the designer to offer and check. */
export type InstalledNames = Record<
  | "people"
  | "departments"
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
