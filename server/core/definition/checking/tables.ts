import type { ExpressionOptions } from "../expression";
import { type Column, type Field, signatureOf } from "../field";
import { rowType } from "../field-types";
import type { Flow } from "../flow";
import type { Type } from "../language/type";
import type { Layout } from "../layout";
import { findingRulesOf } from "../node-settings";
import { type TableRule, tableRulesOf } from "../table-rule";
import { type LookupField, shapeOfLookup, type TableShape } from "../table-shape";
import { tablesNamedIn } from "../table-uses";
import { wording } from "../wording";
import { checkExpression, optionsByNode } from "./expressions";
import { error, type Place, type Problem, type Problems } from "./problem";

const textual: Field["type"][] = ["text", "longText", "choice", "lookup"];
const unmatchable: Field["type"][] = ["dateRange"];

function problem(place: Place, code: string, en: string, zh: string): Problem {
  const found = error(place, code, en);
  return { ...found, wording: wording(found.message, zh) };
}

/** A table that the publisher may not read is reported like one that does not exist. */
export function* checkTableNames(
  flow: Flow,
  { nodes, edges, fields }: Layout,
  tables: readonly TableShape[],
): Problems {
  const parts: [Place, unknown][] = [
    [{}, { ...flow, form: [], nodes: [], edges: [] }],
    ...fields.map((field): [Place, unknown] => [{ field: field.key }, field]),
    ...nodes.map(({ source, ...node }): [Place, unknown] => [{ node: node.id }, node]),
    ...edges.map((edge): [Place, unknown] => [{ node: edge.from }, edge]),
  ];
  for (const [place, part] of parts) {
    for (const name of tablesNamedIn(part)) {
      if (tables.some((table) => table.name === name)) continue;
      yield problem(
        place,
        "unknownTable",
        `reads the table "${name}", which does not exist or which you may not read`,
        `数据表“${name}”不存在，或你无权查看。`,
      );
    }
  }
}

/** `level` is the form's own fields, or the columns beside this one. */
export function* checkLookup(
  place: Place,
  field: LookupField,
  level: readonly Field[],
  form: readonly Field[],
  options: ExpressionOptions,
): Problems {
  const shape = shapeOfLookup(field);
  yield* checkMatch(place, field.match, shape, form, options);
  for (const [key, name] of Object.entries(field.fills ?? {})) {
    const target = level.find((other) => other.key === key && other.key !== field.key);
    const column = shape?.columns.find((each) => each.key === name);
    if (!target) {
      yield problem(
        place,
        "badFill",
        `fills "${key}", but there is no such field beside it`,
        `要填充的字段“${key}”不存在。`,
      );
    } else if (shape && !column) yield unknownColumn(place, shape, name);
    else if (column && !canFill(target, column)) {
      yield problem(
        place,
        "badFill",
        `fills "${key}" from the column "${name}", which holds another kind of value`,
        `列“${name}”的类型与要填充的字段“${key}”不一致。`,
      );
    }
  }
}

export function* checkTableRules(layout: Layout, common: ExpressionOptions): Problems {
  const optionsAt = optionsByNode(layout, common);
  for (const node of layout.nodes) {
    for (const rule of tableRulesOf(findingRulesOf(node))) {
      yield* checkTableRule({ node: node.id }, rule, layout.fields, optionsAt.get(node.id) ?? {});
    }
  }
}

function* checkTableRule(place: Place, rule: TableRule, form: readonly Field[], options: ExpressionOptions): Problems {
  const shape = options.tables?.find(({ name }) => name === rule.table);
  yield* checkMatch(place, rule.match, shape, form, options);
  yield* checkMatch(place, rule.covers, shape, form, { ...options, gives: "number" });
  if (!shape) return;

  function* expectColumn(name: string, types: Field["type"][], en: string, zh: string): Problems {
    const column = shape?.columns.find(({ key }) => key === name);
    if (!column || types.includes(column.type)) return;
    yield problem(place, "wrongColumnType", `needs ${en} in the column "${name}"`, `列“${name}”必须是${zh}。`);
  }
  if (!shape.columns.some(({ key }) => key === rule.people)) yield unknownColumn(place, shape, rule.people);
  yield* expectColumn(rule.people, ["person", "text"], "people", "人员");
  for (const name of Object.keys(rule.covers ?? {})) {
    yield* expectColumn(name, ["number", "money"], "a number or an amount", "数字或金额");
  }
}

function* checkMatch(
  place: Place,
  match: Record<string, string> = {},
  shape: TableShape | undefined,
  form: readonly Field[],
  options: ExpressionOptions,
): Problems {
  for (const [name, source] of Object.entries(match)) {
    const column = shape?.columns.find(({ key }) => key === name);
    if (shape && !column) yield unknownColumn(place, shape, name);
    if (column && unmatchable.includes(column.type)) {
      yield problem(place, "wrongColumnType", `cannot match the column "${name}"`, `列“${name}”不能用于匹配。`);
    } else {
      const matches = shape && cellType(shape, name);
      yield* checkExpression(place, `value for the column "${name}"`, source, form, { ...options, matches });
    }
  }
}

function cellType(shape: TableShape, column: string): Type | undefined {
  const row = rowType(shape);
  return row.kind === "object" ? row.members.get(column) : undefined;
}

/** Whether a field can be filled with a column's values. */
export function canFill(target: Field, column: Column): boolean {
  if (target.type === "computed") return false;
  return [target, column].every(({ type }) => textual.includes(type)) || signatureOf(target) === signatureOf(column);
}

function unknownColumn(place: Place, { name }: TableShape, column: string): Problem {
  return problem(
    place,
    "unknownColumn",
    `names the column "${column}", which the table "${name}" does not have`,
    `数据表“${name}”中没有“${column}”这一列。`,
  );
}
