import { Effort, ExpressionError, type Scope } from "../definition/expression";
import type { Graph, GraphNode } from "../definition/graph";
import { limits } from "../definition/limits";
import { memoised } from "../definition/memo";
import { findingRulesOf } from "../definition/node-settings";
import { expressionsIn, expressionsOfStep } from "../definition/reads";
import { readId, type Where, whereOf } from "../definition/table-match";
import { matrixOf, tableRulesOf } from "../definition/table-rule";
import type { Event } from "./event";
import { rowsMatching } from "./kept-rows";
import type { Run } from "./run";
import { scopeOf } from "./scope";

const changesForm = new Set<Event["type"]>(["RequestStarted", "FormEdited", "RequestMigrated"]);
const lookupsIn = memoised((graph: Graph) => expressionsIn(graph).flatMap(({ lookups }) => lookups));

/**
 * Once the form is submitted or edited, reads every row that it selects, also for steps that are yet to come. So the
 * request goes by the tables as they were then, and takes the route that its preview showed.
 */
export function readAhead(run: Run): void {
  const { graph, events } = run;
  if (!graph.tables || !events.some(({ type }) => changesForm.has(type))) return;
  const scope = { ...scopeOf(run, graph.start), steps: {}, effort: new Effort(limits.commandEffort) };
  for (const lookup of lookupsIn(graph)) ignoringFailure(() => lookup(scope));
  for (const node of graph.nodes.values())
    readMatrices(run, node, scope, (table, where) => rowsMatching(run, table, where));
}

/** Forgets what a stuck step has read, so that its retry finds the row that has been added or corrected since. */
export function forgetReadsAt(run: Run, node: GraphNode): void {
  const { rows } = run.state;
  if (!rows) return;
  const ids: string[] = [];
  const own = scopeOf(run, node);
  const scope: Scope = {
    ...own,
    tables: {
      row(table, key) {
        ids.push(readId(table, key));
        return own.tables?.row(table, key);
      },
    },
  };
  const expressions = [...node.out.flatMap(({ when }) => when ?? []), ...expressionsOfStep(node)];
  for (const lookup of expressions.flatMap(({ lookups }) => lookups)) ignoringFailure(() => lookup(scope));
  readMatrices(run, node, scope, (table, where) => ids.push(readId(table, where)));
  // The form's values were approved, so the rows behind them stay.
  for (const id of ids) if (!rows[id]?.inForm) delete rows[id];
}

function readMatrices(
  { graph }: Run,
  node: GraphNode,
  scope: Scope,
  read: (table: string, where: Where) => void,
): void {
  for (const rule of tableRulesOf(findingRulesOf(node))) {
    const { match, covers, shape } = matrixOf(graph, rule);
    ignoringFailure(() => read(rule.table, whereOf(match, shape, scope)));
    for (const lookup of covers?.[1].lookups ?? []) ignoringFailure(() => lookup(scope));
  }
}

/** An expression that fails raises its incident when the request reaches its step. */
function ignoringFailure(work: () => unknown): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
  }
}
