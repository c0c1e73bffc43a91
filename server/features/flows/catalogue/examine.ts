import { checkFlow, type Known, type Problem } from "../../../core/definition/checks";
import type { Flow } from "../../../core/definition/flow";
import type { Subflows } from "../../../core/definition/graph";
import { link, loadSubflows } from "../../../core/definition/link";
import type { Directory } from "../../../core/engine/world";
import { registered } from "../../../runtime/extensions/config";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { fitTables } from "../../data/business-table/fit";
import { brokenCallers } from "./callers";
import { brokenParents, finder } from "./parents";
import { type ParsedFlow, readSource, type Source } from "./reading";
import { newestVersion } from "./versions";

export function readFlow({ runtime }: UnitOfWork, directory: Directory, source: Source): ParsedFlow {
  return readSource(source, {
    isPerson: (name) => directory.person(name) !== undefined,
    isInterceptor: (name) => registered(runtime.config.interceptors, name) !== undefined,
  });
}

/** Checks a flow against itself, this installation, the flows that it runs and the flows that run it. */
export async function examine(
  unit: UnitOfWork,
  directory: Directory,
  { flow, unknownNames }: ParsedFlow,
): Promise<Problem[]> {
  const subflows = await loadSubflows(flow, finder(unit.tx, { added: flow }));
  const problems = checkFlow(flow, { subflows, known: await knownTo(unit, directory, unknownNames) });
  if (problems.some(isError)) return problems;
  return [
    ...problems,
    ...(await tableProblems(unit, flow, subflows)),
    ...(await parentProblems(unit, flow)),
    ...(await callerProblems(unit, flow, subflows)),
  ];
}

export function isError({ severity }: Problem): boolean {
  return severity === "error";
}

async function knownTo(
  { tx, runtime: { config } }: UnitOfWork,
  directory: Directory,
  reported: ParsedFlow["unknownNames"],
): Promise<Known> {
  const connections = await tx.connection.findMany({ select: { name: true } });
  return {
    // Names that the importer has already warned of count as known, so that they are not reported twice.
    person: (name) => directory.person(name)?.active ?? reported.some((unknown) => unknown.name === name),
    role: (name) => directory.withRole(name).length > 0,
    post: (name) => directory.withPost(name).length > 0,
    department: (name) => directory.department(name) !== undefined,
    connection: (name) => connections.some((connection) => connection.name === name),
    interceptor: (name) => registered(config.interceptors, name) !== undefined,
    approverRule: (name) => registered(config.approverRules, name) !== undefined,
    decisionHandler: (name) => registered(config.decisionHandlers, name) !== undefined,
    customHandler: (name) => registered(config.handlers, name) !== undefined,
    executor: (name) => registered(config.executors, name)?.kind,
  };
}

async function tableProblems({ tx, runtime }: UnitOfWork, flow: Flow, subflows: Subflows): Promise<Problem[]> {
  const problem = (severity: Problem["severity"], message: string): Problem => ({
    severity,
    code: "businessTable",
    message,
  });
  const unwritten = [...new Set(subflows.values())]
    .filter((child) => child.businessTable)
    .map(({ name }) => problem("warning", `As a sub-process, "${name}" does not write its own business table.`));
  if (!flow.businessTable) return unwritten;

  const fit = await fitTables(tx, runtime.config.businessSchema, flow.businessTable.table, link(flow, subflows));
  return [
    ...[...fit.faults, ...fit.tooNarrow].map((message) => problem("error", message)),
    ...fit.warnings.map((message) => problem("warning", message)),
    ...unwritten,
  ];
}

async function parentProblems({ tx }: UnitOfWork, flow: Flow): Promise<Problem[]> {
  return (await brokenParents(tx, { added: flow })).flatMap(({ name, errors }) =>
    errors.map(({ message }) => ({
      severity: "error" as const,
      code: "breaksParent",
      message: `This would break "${name}", which runs this flow's newest version: ${message}`,
    })),
  );
}

async function callerProblems({ tx, runtime }: UnitOfWork, flow: Flow, subflows: Subflows): Promise<Problem[]> {
  const newest = await newestVersion(tx, flow.name);
  return newest ? brokenCallers((await runtime.definitions.byId(tx, newest.id)).graph, link(flow, subflows)) : [];
}
