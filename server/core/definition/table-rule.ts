import { decimalOf } from "./decimal";
import type { Expression } from "./expression";
import type { Graph } from "./graph";
import { memoised } from "./memo";
import type { PeopleRule } from "./people-rule";
import type { Json, Values } from "./primitives";
import { compileMatch, type Match } from "./table-match";
import type { TableShape } from "./table-shape";

export type TableRule = Extract<PeopleRule, { type: "table" }>;

/** A `table` rule with its expressions compiled. */
export interface Matrix {
  shape?: TableShape;
  match: Match;
  covers?: Match[number];
  expressions: Expression[];
}

const matricesIn = memoised(({ fields, tables }: Graph) =>
  memoised((rule: TableRule): Matrix => {
    const [match, covers] = [
      compileMatch(rule.match, fields, { tables }),
      compileMatch(rule.covers, fields, { tables }),
    ];
    const shape = tables?.find(({ name }) => name === rule.table);
    return { shape, match, covers: covers[0], expressions: [...match, ...covers].map(([, expression]) => expression) };
  }),
);

export function matrixOf(graph: Graph, rule: TableRule): Matrix {
  return matricesIn(graph)(rule);
}

/** The fields that a rule's expressions read. */
export const fieldsOfRule = memoised(({ match, covers }: TableRule): string[] =>
  [match, covers].flatMap((part) => compileMatch(part, [])).flatMap(([, { reads }]) => reads.fields),
);

export function tableRulesOf(rules: readonly PeopleRule[]): TableRule[] {
  return rules.filter((rule) => rule.type === "table");
}

/** The rows with the smallest limit that is at least `value`. A blank limit is unlimited, and no row covers a blank value. */
export function covering(rows: readonly Values[], column: string, value: Json): Values[] {
  const amount = decimalOf(value);
  if (!amount) return [];
  const limited = rows.flatMap((row) => {
    const limit = decimalOf(row[column]);
    return limit?.gte(amount) ? { row, limit } : [];
  });
  const [least] = limited.sort((one, other) => one.limit.comparedTo(other.limit));
  if (!least) return rows.filter((row) => row[column] === undefined);
  return limited.filter(({ limit }) => limit.eq(least.limit)).map(({ row }) => row);
}
