import { compilePublished, type Expression } from "./expression";
import type { Column, Field } from "./field";
import { memoised } from "./memo";
import { compileMatch, type Match } from "./table-match";
import { postOrder } from "./walk";

/** A field or a table's column, with its expressions compiled. */
export interface Planned {
  field: Field;
  /** The field is shown when all of these hold: its section's `showWhen`, and its own. */
  conditions: Expression[];
  value?: Expression;
  defaultFrom?: Expression;
  columns?: Plan;
  /** What narrows the rows of a lookup field. */
  match?: Match;
  /** The lookup fields that fill this one, each with the column that it fills it from. */
  filledBy?: { lookup: string; column: string }[];
  /** The keys of the fields (for a column: of the columns) that its expressions read, which are evaluated first. */
  needs: string[];
}

/** A form's fields by key, in evaluation order: each comes after the fields that it reads. */
export type Plan = ReadonlyMap<string, Planned>;

export const planOf = memoised((fields: readonly Field[]): Plan => plan(fields));

function plan(fields: readonly Field[], columns?: readonly Column[]): Plan {
  const compile = (source: string, currency?: string): Expression =>
    compilePublished(source, fields, { columns, currency });
  const planned = new Map<string, Planned>();
  let ofSection: Expression[] = [];

  for (const field of columns ?? fields) {
    const own = field.showWhen ? [compile(field.showWhen)] : [];
    if (field.type === "section") ofSection = own;
    const entry: Planned = {
      field,
      conditions: field.type === "section" ? own : [...ofSection, ...own],
      value: field.type === "computed" ? compile(field.value, field.currency) : undefined,
      defaultFrom: "defaultFrom" in field && field.defaultFrom ? compile(field.defaultFrom) : undefined,
      columns: field.type === "table" ? plan(fields, field.columns) : undefined,
      match: field.type === "lookup" ? compileMatch(field.match, fields, { columns }) : undefined,
      needs: [],
    };
    entry.needs = expressionsOf(entry).flatMap(({ reads }) => (columns ? reads.columns : reads.fields));
    planned.set(field.key, entry);
  }

  for (const field of columns ?? fields) {
    for (const [key, column] of Object.entries((field.type === "lookup" && field.fills) || {})) {
      const target = planned.get(key);
      if (!target) continue;
      target.filledBy = [...(target.filledBy ?? []), { lookup: field.key, column }];
      target.needs.push(field.key);
    }
  }

  const ordered = postOrder(planned.values(), ({ needs }) => needs.flatMap((key) => planned.get(key) ?? []));
  return new Map(ordered.map((entry) => [entry.field.key, entry]));
}

export function expressionsOf({ conditions, value, defaultFrom, columns, match = [] }: Planned): Expression[] {
  const own = [...conditions, value, defaultFrom].filter((expression) => expression !== undefined);
  return [
    ...own,
    ...match.map(([, expression]) => expression),
    ...[...(columns?.values() ?? [])].flatMap(expressionsOf),
  ];
}
