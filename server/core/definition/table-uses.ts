import { simple as visit } from "acorn-walk";
import type { Column, Field } from "./field";
import type { Flow } from "./flow";
import { ExpressionError } from "./language/error";
import { parseExpression } from "./language/parser";
import { memoised } from "./memo";
import { isRecord } from "./plain-json";
import type { TableShape } from "./table-shape";

// These functions search every setting of a flow, and not a list of the places where expressions may stand. So a new
// setting that holds an expression cannot read a table unnoticed.

/** The settings that hold text for people, in which `lookup(…)` means nothing. */
const prose = new Set(["label", "title", "help", "description", "placeholder", "message", "options", "default"]);
/** The settings whose keys are names of the designer's choosing, so that a key such as `title` is not prose. */
const records = new Set(["input", "match", "covers", "params", "query", "writes"]);
const roots = new Set(["form", "row", "starter", "steps"]);

function* settingsIn(part: unknown, parent = ""): Generator<unknown> {
  yield part;
  if (typeof part !== "object" || part === null) return;
  for (const [key, inner] of Object.entries(part)) {
    if (records.has(parent) || (!prose.has(key) && key !== "shapes")) yield* settingsIn(inner, key);
  }
}

function walk(source: string, visitors: Parameters<typeof visit>[1]): void {
  try {
    visit(parseExpression(source), visitors);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
  }
}

/** The tables that a flow, or any part of one, names in lookup fields, `table` rules and calls of `lookup()`. */
export function tablesNamedIn(part: unknown): string[] {
  const names = new Set<string>();
  for (const setting of settingsIn(part)) {
    if (isRecord(setting) && "type" in setting && typeof setting.table === "string") names.add(setting.table);
    if (typeof setting !== "string" || !setting.includes("lookup")) continue;
    walk(setting, {
      CallExpression({ callee, arguments: [table] }) {
        if (callee.type === "Identifier" && callee.name === "lookup" && table?.type === "Literal") {
          names.add(String(table.value));
        }
      },
    });
  }
  return [...names];
}

/** The columns of a table that a flow may read. It goes by names, so it can include a column of the same name in error. */
export function columnsNamedIn(flow: Flow, { name, key, columns }: TableShape): string[] {
  const names = new Set<unknown>([key]);
  for (const setting of settingsIn(flow)) {
    if (isRecord(setting) && setting.table === name) {
      const { match = {}, covers = {}, fills = {}, people } = setting as Record<string, object>;
      for (const column of [...Object.keys({ ...match, ...covers }), ...Object.values(fills), people])
        names.add(column);
    }
    if (typeof setting !== "string") continue;
    walk(setting, {
      MemberExpression({ object, property }) {
        if (object.type === "Identifier" && roots.has(object.name)) return;
        names.add(property.type === "Identifier" ? property.name : property.type === "Literal" && property.value);
      },
    });
  }
  return columns.map((column) => column.key).filter((column) => names.has(column));
}

/**
 * Gives each field the shapes of the tables that it names. A form then holds all that its expressions need to be typed,
 * and a browser that is sent some of its fields learns of no other tables.
 */
export function withShapes(fields: Field[], tables: readonly TableShape[] = []): Field[] {
  if (tables.length === 0) return fields;
  const all = tables.map(({ name, key, label, columns }) => ({ name, key, label, columns }));

  function shaped(field: Field): Field {
    const names = tablesNamedIn(field.type === "table" ? field.showWhen : field);
    const own = names.length > 0 ? { ...field, shapes: all.filter(({ name }) => names.includes(name)) } : field;
    return own.type === "table" ? { ...own, columns: own.columns.map(shaped) as Column[] } : own;
  }
  return fields.map(shaped);
}

/** The shapes that `withShapes` has given to these fields and their columns. */
export const shapesIn = memoised((fields: readonly Field[]): TableShape[] =>
  fields.flatMap((field) => [...(field.shapes ?? []), ...(field.type === "table" ? shapesIn(field.columns) : [])]),
);
