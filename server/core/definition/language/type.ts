import type { Field } from "../field";
import { memoised } from "../memo";

/** What is known of a value before any request exists. Any value may also be blank. */
export type Type =
  | { kind: "unknown" | "yesNo" | "date" }
  | { kind: "number"; currency?: string }
  | { kind: "text"; choices?: ReadonlySet<string> }
  | { kind: "list"; item: Type }
  | { kind: "object"; members: ReadonlyMap<string, Type> };

export const unknown: Type = { kind: "unknown" };
export const yesNo: Type = { kind: "yesNo" };
export const number: Type = { kind: "number" };
export const text: Type = { kind: "text" };
const date: Type = { kind: "date" };

export const kindNames: Record<Type["kind"], string> = {
  unknown: "a value",
  yesNo: "yes or no",
  date: "a date",
  number: "a number",
  text: "text",
  list: "a list",
  object: "an object",
};

export function listOf(item: Type): Type {
  return { kind: "list", item };
}

export function objectOf(members: Record<string, Type>): Type {
  return { kind: "object", members: new Map(Object.entries(members)) };
}

export function currencyOf(type: Type): string | undefined {
  return type.kind === "number" ? type.currency : undefined;
}

/** The type of a value that may come from any of several places. */
export function commonType(types: readonly Type[]): Type {
  const [first = unknown] = types;
  if (types.every((type) => type === first)) return first;
  if (!types.every((type) => type.kind === first.kind && currencyOf(type) === currencyOf(first))) return unknown;
  return first.kind === "number" ? first : first.kind === "text" ? text : unknown;
}

export const starterType = objectOf({
  username: text,
  name: text,
  department: text,
  departments: listOf(text),
  manager: text,
  roles: listOf(text),
  posts: listOf(text),
});

export const fieldTypes = memoised(
  (fields: readonly Field[]): ReadonlyMap<string, Type> =>
    new Map(fields.flatMap((field) => (field.type === "section" ? [] : [[field.key, typeOf(field)]]))),
);

function typeOf(field: Exclude<Field, { type: "section" }>): Type {
  switch (field.type) {
    case "text":
    case "longText":
      return text;
    case "number":
      return number;
    case "money":
    case "computed":
      return field.currency ? { kind: "number", currency: field.currency } : unknown;
    case "date":
    case "dateTime":
      return date;
    case "dateRange":
      return objectOf({ from: date, to: date });
    case "yesNo":
      return yesNo;
    case "choice":
    case "multiChoice": {
      const choice: Type = { kind: "text", choices: new Set(field.options.map((option) => option.value)) };
      return field.type === "choice" ? choice : listOf(choice);
    }
    case "person":
    case "department":
      return field.multiple ? listOf(text) : text;
    case "attachments":
      return listOf(objectOf({ id: text, name: text, size: number }));
    case "table":
      return listOf({ kind: "object", members: fieldTypes(field.columns) });
  }
}
