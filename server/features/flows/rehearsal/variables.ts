import type { Expression } from "../../../core/definition/expression";
import type { Field } from "../../../core/definition/field";
import { type Planned, planOf } from "../../../core/definition/form-plan";
import type { Graph, GraphNode } from "../../../core/definition/graph";
import { findingRulesOf } from "../../../core/definition/node-settings";
import type { Json, Values } from "../../../core/definition/primitives";
import { matrixOf, tableRulesOf } from "../../../core/definition/table-rule";
import { fieldRights } from "../../../core/engine";
import { fieldsReadBy } from "../../../core/engine/people/find";
import { routingFieldsOf } from "../../../core/engine/uncertainty";
import { assumptionKey, type OpenEdge } from "./assumptions";
import { type Constant, clausesOf } from "./clauses";
import { countsNear, type SampleSources, samplesOf } from "./samples";

/** One thing to vary: a field, a column (`lines.amount`), a table's number of rows, or an assumption. */
export type Variable = [id: string, values: Json[]];

/** A value for each variable, by its id. */
export type Setting = Values;

/** A field or a column, under the id of its variable. */
interface Part extends Planned {
  id: string;
  table?: Part;
}

/** What can be varied in a flow's form, and which of it matters at each node. */
export class Variables {
  readonly ordinary: Setting;
  /** Whether the starter or some step can fill a field in. Any other keeps its default. */
  readonly isEntered: (key: string) => boolean;
  private readonly parts: Part[];
  private readonly namesPeople: Set<string>;

  constructor(
    private readonly graph: Graph,
    private readonly open: OpenEdge[],
    private readonly props: SampleSources,
  ) {
    const nodes = [...graph.nodes.values()];
    const rights = nodes.map((node) => fieldRights(graph, node));
    const entered = new Set(
      graph.fields.map(({ key }) => key).filter((key) => rights.some((to) => to(key) === "edit")),
    );
    this.isEntered = (key) => entered.has(key);
    this.namesPeople = new Set(fieldsReadBy(nodes.flatMap(findingRulesOf).filter(({ type }) => type !== "table")));

    const declared = planOf(graph.fields);
    const undeclared = nodes.flatMap(routingFieldsOf).filter((key) => !declared.has(key));
    for (const key of undeclared) entered.add(key);
    this.parts = [...declared.values(), ...[...new Set(undeclared)].map(asText)].flatMap((planned) => {
      const table = { ...planned, id: planned.field.key };
      const columns = [...(planned.columns ?? [])].map(([key, column]) => ({
        ...column,
        id: `${table.id}.${key}`,
        table,
      }));
      return [table, ...columns];
    });
    this.ordinary = Object.fromEntries(
      this.parts.flatMap((part) =>
        this.valuesOf(part, [])
          .slice(0, 1)
          .map((value) => [part.id, value]),
      ),
    );
  }

  at(node: GraphNode): Variable[] {
    const found = new Map<Part, Set<Constant>>();
    const follow = (expression: Expression, inherited: Constant[]): void => {
      for (const { names, roots, constants: own } of clausesOf(expression)) {
        // A field that `lookup()` reads is tried with keys that the table has.
        const tables = roots.has("lookup") ? expression.reads.tables : [];
        const constants = [
          // In `form.amount > starter.attributes.limit`, people's limits are the thresholds to try.
          ...expression.reads.attributes.filter((key) => names.has(key)).flatMap(this.props.attributeValues),
          ...own,
          ...tables.flatMap((table) => this.props.tables.sampleKeys(table, [...inherited, ...own])),
        ];
        for (const part of this.parts) {
          const owner = (part.table ?? part).field.key;
          const isRead = expression.reads.fields.includes(owner) || expression.reads.columns.includes(part.field.key);
          if (isRead && names.has(part.field.key)) note(part, [...inherited, ...constants]);
        }
      }
    };
    // A threshold on a computed field is also tried on the fields that it is computed from.
    const note = (part: Part, constants: Constant[]): void => {
      const known = found.get(part);
      if (known && constants.every((constant) => known.has(constant))) return;
      found.set(part, new Set([...(known ?? []), ...constants]));
      if (part.value) follow(part.value, constants);
      for (const condition of part.conditions) follow(condition, []);
      for (const [, expression] of part.match ?? []) follow(expression, []);
      for (const { lookup } of part.filledBy ?? []) {
        const source = this.parts.find((other) => other.table === part.table && other.field.key === lookup);
        if (source) note(source, constants);
      }
    };

    for (const { when } of node.out) if (when) follow(when, []);
    for (const rule of tableRulesOf(findingRulesOf(node))) {
      const { match, covers } = matrixOf(this.graph, rule);
      for (const [column, expression] of covers ? [...match, covers] : match) {
        follow(expression, this.props.tables.sampleCells(rule.table, column));
      }
    }
    for (const part of this.parts) if (routingFieldsOf(node).includes(part.id)) note(part, []);
    const variables = [...found].map(([part, constants]): Variable => [part.id, this.valuesOf(part, [...constants])]);
    const targets = this.open.filter(({ from }) => from.id === node.id).map(({ edge }) => [edge.to]);
    return [...variables, [assumptionKey(node.id), [...targets, []]] as Variable].filter(
      ([, values]) => values.length > 1,
    );
  }

  /** The form that someone would send. */
  formOf(setting: Setting): Values {
    const form: Values = {};
    for (const { id, field, table } of this.parts) {
      const value = setting[id];
      if (table || value === undefined) continue;
      form[id] = field.type === "table" ? Array.from({ length: Number(value) }, () => rowOf(field, setting)) : value;
    }
    return form;
  }

  private valuesOf({ id, field, table }: Part, constants: Constant[]): Json[] {
    if (field.type === "computed" || field.type === "section" || !this.isEntered(table?.id ?? id)) return [];
    const blank = field.required ? [] : [null];
    if (field.type === "table") return [...new Set([1, ...countsNear(constants), ...blank])];

    const isDeclared = this.graph.fields.includes(table?.field ?? field);
    if (!isDeclared && !this.namesPeople.has(id)) return [null, ...looseValues(constants)];

    const samples = samplesOf(field, constants, this.props);
    if (field.type === "text" && this.namesPeople.has(id)) samples[0] = this.props.colleague;
    const usual = "default" in field && field.default !== undefined ? [field.default] : [];
    return [...new Set([...usual, ...samples, ...blank])];
  }
}

function rowOf({ key, columns }: Field & { type: "table" }, setting: Setting): Values {
  return Object.fromEntries(columns.map((column) => [column.key, setting[`${key}.${column.key}`] ?? null]));
}

function asText(key: string): Planned {
  return { field: { key, type: "text", label: key }, conditions: [], needs: [] };
}

/** A value that the form does not declare takes its type from what it is compared with. */
function looseValues(constants: Constant[]): Json[] {
  if (constants.length === 0) return [true, false];
  return constants.flatMap((each): Json[] => (typeof each === "number" ? [each + 1, each, each - 1] : [each]));
}
