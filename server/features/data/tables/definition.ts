import { z } from "zod";
import {
  canNameRow,
  isColumnType,
  type TableColumn,
  type TableDefinition,
  tableLimits,
} from "../../../core/definition/data-table";
import { exclusiveFieldsOf } from "../../../core/definition/exclusive";
import { type Field, fieldSchema } from "../../../core/definition/field";
import { readValue } from "../../../core/definition/field-value";
import { Fault } from "../../../core/definition/form-problem";
import { audienceSchema } from "../../../core/definition/people-rule";
import { fieldKey, label, name, ownRules } from "../../../core/definition/primitives";
import type { Directory } from "../../../core/engine/world";
import type { InputIssue } from "../../../core/input-issue";
import { invalidInput } from "../../../runtime/refusals";

export const definitionSchema = z.strictObject({
  name: name.regex(/^\P{Cc}*$/u, ownRules.flowName.en),
  title: label,
  key: fieldKey,
  label: fieldKey.nullish(),
  columns: z.array(fieldSchema).min(1).max(tableLimits.columns),
  /** Left out, they stay as they are. A new table is owned by whoever makes it. */
  owners: audienceSchema.optional(),
  /** Left out, they stay as they are. `null`, the default of a new table, lets everyone read. */
  readers: audienceSchema.nullish(),
});

export type DefinitionInput = z.infer<typeof definitionSchema>;

/** Refuses columns that a table cannot have, and a key or label that cannot name a row. */
export function checkedColumns(input: Pick<DefinitionInput, "key" | "label" | "columns">): TableColumn[] {
  const columns = input.columns.filter(isTableColumn);
  const issues: InputIssue[] = input.columns.flatMap((column, place) => {
    const fault = faultIn(column, input.columns.slice(0, place));
    return fault ? { path: `columns.${place}.${fault.setting}`, message: fault.message } : [];
  });
  for (const path of ["key", "label"] as const) {
    if (!input[path]) continue;
    const column = columns.find(({ key }) => key === input[path]);
    if (!column) issues.push({ path, message: `No column has the key "${input[path]}"` });
    else if (!canNameRow(column)) {
      issues.push({ path, message: `"${column.label}" must hold one short text, number, date, choice or name` });
    }
  }
  if (issues.length > 0) throw invalidInput(issues);
  return columns;
}

/** Refuses a misspelt owner or reader. One who was listed before may stay, whatever has become of them. */
export function requireKnownAudiences(directory: Directory, before: TableDefinition, after: TableDefinition): void {
  const finders = { users: directory.person, departments: directory.department };
  const issues = (["owners", "readers"] as const).flatMap((audience) =>
    (["users", "departments"] as const).flatMap((kind) =>
      (after[audience]?.[kind] ?? [])
        .filter((name) => !finders[kind](name) && !before[audience]?.[kind]?.includes(name))
        .map((name) => ({ path: `${audience}.${kind}`, message: `"${name}" is not in the directory` })),
    ),
  );
  if (issues.length > 0) throw invalidInput(issues.slice(0, 20));
}

function isTableColumn(field: Field): field is TableColumn {
  return isColumnType(field.type);
}

function faultIn(column: Field, earlier: Field[]): { setting: string; message: string } | undefined {
  if (!isTableColumn(column))
    return { setting: "type", message: `A table cannot have a column of type ${column.type}` };
  if (earlier.some(({ key }) => key === column.key)) {
    return { setting: "key", message: `Two columns have the key "${column.key}"` };
  }
  if (column.showWhen) return { setting: "showWhen", message: "A table's columns are always shown" };
  const [exclusive] = exclusiveFieldsOf([column]);
  if (exclusive) return { setting: exclusive.kind, message: "Only a table's key is kept from repeating" };
  if (column.type === "lookup" && (column.match || column.fills)) {
    return { setting: column.match ? "match" : "fills", message: "A table's lookup column holds only a key" };
  }
  const initial = readValue(column, column.default, {});
  return initial instanceof Fault ? { setting: "default", message: `The default ${initial.predicate}` } : undefined;
}
