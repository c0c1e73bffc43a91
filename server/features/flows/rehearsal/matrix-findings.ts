import { foldKey, type TableColumn } from "../../../core/definition/data-table";
import { decimalOf } from "../../../core/definition/decimal";
import type { Expression, Scope } from "../../../core/definition/expression";
import type { Field } from "../../../core/definition/field";
import type { Graph } from "../../../core/definition/graph";
import { findingRulesOf } from "../../../core/definition/node-settings";
import { isBlank } from "../../../core/definition/plain-json";
import type { Json, Values } from "../../../core/definition/primitives";
import { type Matrix, matrixOf, type TableRule, tableRulesOf } from "../../../core/definition/table-rule";
import { keyIn } from "../../../core/definition/table-shape";
import type { World } from "../../../core/engine";
import { stepFacts } from "../../../core/engine/facts";
import { namesIn } from "../../../core/engine/people/find";
import type { YieldIfDue } from "../../../runtime/pace";
import { orNull } from "./player";
import type { TableData } from "./table-data";

const maxExamples = 10;
const maxCombinations = 200_000;

/** One kind of flaw in the table of a `table` rule. Whether a request can reach the step with such values is not asked. */
export interface MatrixFinding {
  /**
   * `noRow`: values that a request can have, and no row matches. `aboveLimit`: the matching rows all have a limit, so a
   * larger value finds nobody. `overlap`: several rows apply to the same request. `nobody`: a row names no active person.
   */
  kind: "noRow" | "aboveLimit" | "overlap" | "nobody";
  node: string;
  table: string;
  /** The columns that the examples have values for. */
  columns: TableColumn[];
  count: number;
  examples: Flaw[];
}

interface Flaw {
  values: Values;
  /** The keys of the rows that it is about. */
  rows: string[];
}

interface Setting {
  draft: Graph;
  world: World;
  data: TableData;
  /** Those who may start the flow. */
  starters: string[];
  yieldIfDue: YieldIfDue;
}

/** Looks through every row of each approval matrix, where the rehearsed requests can try only some. */
export async function matrixFindings(setting: Setting): Promise<MatrixFinding[]> {
  const findings: MatrixFinding[] = [];
  for (const node of setting.draft.nodes.values()) {
    for (const rule of tableRulesOf(findingRulesOf(node))) {
      const inspection = new Inspection(setting, rule);
      for (const [kind, flaws] of await inspection.flaws()) {
        if (flaws.length === 0) continue;
        const [{ table }, { columns }] = [rule, inspection];
        findings.push({
          kind,
          node: node.id,
          table,
          columns,
          count: flaws.length,
          examples: flaws.slice(0, maxExamples),
        });
      }
    }
  }
  return findings;
}

/** The rows that match the same values. */
interface Group {
  values: Values;
  rows: Values[];
}

class Inspection {
  readonly columns: TableColumn[];
  private readonly matrix: Matrix;
  private readonly rows: readonly Values[];

  constructor(
    private readonly setting: Setting,
    private readonly rule: TableRule,
  ) {
    this.matrix = matrixOf(setting.draft, rule);
    this.rows = setting.data.rowsOf(rule.table);
    this.columns = this.matrix.shape?.columns.filter(({ key }) => key in { ...rule.match, ...rule.covers }) ?? [];
  }

  async flaws(): Promise<[MatrixFinding["kind"], Flaw[]][]> {
    const groups = new Map<string, Group>();
    for (const row of this.rows) {
      for (const values of combinations(this.matrix.match.map(([column]) => [column, [row[column] ?? null].flat()]))) {
        const group = groups.get(this.idOf(values)) ?? { values, rows: [] };
        groups.set(this.idOf(values), group);
        group.rows.push(row);
      }
      await this.setting.yieldIfDue();
    }
    const { directory } = this.setting.world;
    const unstaffed = this.rows.filter(
      (row) => !namesIn(row[this.rule.people]).some((name) => directory.person(name)?.active),
    );
    return [
      ["noRow", await this.unmatched(groups)],
      ["aboveLimit", [...groups.values()].flatMap((group) => this.ceilingOf(group))],
      ["overlap", [...groups.values()].flatMap((group) => this.overlapsIn(group))],
      ["nobody", unstaffed.map((row) => this.flaw({}, [row]))],
    ];
  }

  /** The combinations of possible values that have no row. A value that could be anything is taken from the table. */
  private async unmatched(groups: ReadonlyMap<string, Group>): Promise<Flaw[]> {
    const domains: [string, Json[]][] = [];
    for (const [column, expression] of this.matrix.match) {
      const values =
        (await this.possibleValues(expression)) ?? [...groups.values()].map(({ values }) => values[column] ?? null);
      domains.push([column, [...new Map(values.map((value) => [this.idOf({ [column]: value }), value])).values()]]);
    }
    // Where one field narrows another, or there are too many combinations, each column is checked by itself.
    const isNarrowed = this.matrix.match.some(([, { reads }]) =>
      reads.fields.some((key) => isNarrowedField(this.fieldAt(key))),
    );
    const count = domains.reduce((product, [, values]) => product * values.length, 1);
    const isApart = isNarrowed || count > maxCombinations;
    const present = new Set(
      isApart
        ? [...groups.values()].flatMap(({ values }) =>
            Object.entries(values).map(([column, cell]) => this.idOf({ [column]: cell })),
          )
        : groups.keys(),
    );

    const flaws: Flaw[] = [];
    for (const values of isApart ? domains.flatMap((domain) => combinations([domain])) : combinations(domains)) {
      if (!present.has(this.idOf(values))) flaws.push({ values, rows: [] });
      await this.setting.yieldIfDue();
    }
    return flaws;
  }

  /** What an expression can give, if it reads only the starter, or only one field that has a list of values. */
  private async possibleValues(expression: Expression): Promise<Json[] | undefined> {
    const { draft, world, data, starters, yieldIfDue } = this.setting;
    const [key, ...others] = expression.reads.fields;
    const forms =
      key === undefined ? undefined : entriesOf(this.fieldAt(key), data)?.map((value) => ({ [key]: value }));
    if (expression.reads.steps.length + others.length > 0 || (key !== undefined && !forms)) return undefined;

    const factsOf = (starter = ""): Scope["starter"] => stepFacts({ graph: draft, state: { starter }, world });
    const anyone = factsOf(starters[0]);
    const values: Json[] = [];
    for (const each of forms ?? starters) {
      const [form, starter] = typeof each === "string" ? [{}, factsOf(each)] : [each, anyone];
      const value = orNull(() => expression.evaluate({ form, starter, steps: {}, tables: data.tables }));
      // One row is enough for a whole list, so a list says nothing about which rows there must be.
      if (Array.isArray(value)) return undefined;
      values.push(isBlank(value) ? null : value);
      await yieldIfDue();
    }
    return values;
  }

  private ceilingOf({ values, rows }: Group): Flaw[] {
    const [column, expression] = this.matrix.covers ?? [];
    if (column === undefined || rows.some((row) => row[column] === undefined)) return [];
    const top = rows.reduce((most, row) => (decimalOf(row[column])?.gt(`${most[column]}`) ? row : most));
    const field = this.setting.draft.fields.find(({ key }) => expression?.source === `form.${key}`);
    const isBounded = field && "max" in field && field.max !== undefined && decimalOf(top[column])?.gte(field.max);
    return isBounded ? [] : [this.flaw({ ...values, [column]: top[column] ?? null }, [top])];
  }

  private overlapsIn({ values, rows }: Group): Flaw[] {
    const [column] = this.matrix.covers ?? [];
    const byLimit = new Map<Json, Values[]>();
    for (const row of rows) {
      const limit = (column && row[column]) ?? null;
      const same = byLimit.get(limit) ?? [];
      byLimit.set(limit, same);
      same.push(row);
    }
    return [...byLimit]
      .filter(([, same]) => same.length > 1)
      .map(([limit, same]) => this.flaw(column ? { ...values, [column]: limit } : values, same));
  }

  private flaw(values: Values, rows: Values[]): Flaw {
    return { values, rows: rows.slice(0, maxExamples).map((row) => keyIn(this.matrix.shape, row)) };
  }

  private fieldAt(key: string): Field | undefined {
    return this.setting.draft.fields.find((field) => field.key === key);
  }

  /** Is equal for values that match the same rows. */
  private idOf(values: Values): string {
    const cells = Object.entries(values).map(([key, value]) => {
      const type = this.columns.find((column) => column.key === key)?.type;
      if (type === "number" || type === "money") return [key, decimalOf(value)?.toFixed()];
      const department = type === "department" && this.setting.world.directory.department(`${value}`);
      return [key, foldKey(department ? department.name : value)];
    });
    return JSON.stringify(cells);
  }
}

/** Every value that can be entered in a field, if they can be listed. */
function entriesOf(field: Field | undefined, data: TableData): Json[] | undefined {
  if (field?.type === "choice") return field.options.map(({ value }) => value);
  if (field?.type === "yesNo") return [true, false];
  return field?.type === "lookup" ? [...data.rowsOf(field.table)] : undefined;
}

function isNarrowedField(field: Field | undefined): boolean {
  return field?.type === "lookup" && field.match !== undefined;
}

function combinations(domains: [column: string, values: Json[]][]): Values[] {
  return domains.reduce<Values[]>(
    (partial, [column, values]) => partial.flatMap((each) => values.map((value) => ({ ...each, [column]: value }))),
    [{}],
  );
}
