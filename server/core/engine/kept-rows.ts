import { ExpressionError, failures, type RowReader } from "../definition/expression";
import type { Graph, GraphNode } from "../definition/graph";
import type { FormRows } from "../definition/lookup-field";
import { findingRulesOf } from "../definition/node-settings";
import type { Values } from "../definition/primitives";
import { readId, type Where } from "../definition/table-match";
import { matrixOf, tableRulesOf } from "../definition/table-rule";
import type { View } from "./run";
import type { KeptRead, State } from "./state";
import type { Tables } from "./world";

// A request asks a table each question once and keeps the answer, so a later change of the table does not alter it.
// The row of a lookup field is kept in the form itself. All other answers are in `State.rows`.

function tablesOf({ world }: View): Tables {
  if (!world.tables) throw new ExpressionError(failures.noTables);
  return world.tables;
}

function read(view: View, table: string, sought: string | Where): KeptRead {
  const id = readId(table, sought);
  const kept = view.state.rows?.[id];
  if (kept) return kept;
  const tables = tablesOf(view);
  const found = typeof sought === "string" ? [tables.row(table, sought) ?? []].flat() : tables.matching(table, sought);
  view.state.rows ??= {};
  view.state.rows[id] = { found: [...found] };
  return view.state.rows[id];
}

/** The rows for conditions, people rules and inputs. These read with the flow's rights, whoever is acting. */
export function rowsOf(view: View): RowReader | undefined {
  return view.graph.tables && { row: (table, key) => read(view, table, key).found[0] };
}

export function rowsMatching(view: View, table: string, where: Where): Values[] {
  return read(view, table, where).found;
}

/**
 * The rows for a form. People see what a form reads, so only a reader of the table can bring a row into it. The refusal
 * comes before the table is asked, and so does not tell whether the row exists.
 */
export function formRowsOf(view: View): FormRows | undefined {
  function expectReader(table: string): void {
    if (!tablesOf(view).mayRead(table)) throw new ExpressionError(failures.notReader);
  }
  return (
    view.graph.tables && {
      choose(table, key) {
        expectReader(table);
        return tablesOf(view).row(table, key);
      },
      row(table, key) {
        if (!view.state.rows?.[readId(table, key)]?.inForm) expectReader(table);
        const kept = read(view, table, key);
        kept.inForm = true;
        return kept.found[0];
      },
    }
  );
}

/** The tables that a node's conditions and people rules tell about. */
export function tablesReadAt(graph: Graph, node: GraphNode): string[] {
  if (!graph.tables) return [];
  const rules = tableRulesOf(findingRulesOf(node));
  const expressions = [
    ...node.out.flatMap(({ when }) => when ?? []),
    ...rules.flatMap((rule) => matrixOf(graph, rule).expressions),
  ];
  return [...rules.map(({ table }) => table), ...expressions.flatMap(({ reads }) => reads.tables)];
}

/** The tables that a request read under an earlier version of its flow, and that its present version does not use. */
export function formerTablesOf({ tables }: Graph, { rows = {} }: State): string[] {
  const names = new Set(Object.keys(rows).map((id) => (JSON.parse(id) as [string])[0]));
  return [...names].filter((name) => !tables?.some((table) => table.name === name));
}
