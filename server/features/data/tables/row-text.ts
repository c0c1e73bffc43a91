import type { TableColumn, TableDefinition } from "../../../core/definition/data-table";
import { memoised } from "../../../core/definition/memo";
import type { Json, Values } from "../../../core/definition/primitives";

/** Orders keys as people do, with S-2 before S-10: each run of digits is led by its length. No two keys share one. */
export function sortKeyOf(key: string): string {
  return key.replace(/\d+/g, (digits) => `0${String.fromCharCode(48 + digits.length)}${digits}`);
}

/** Drops what nobody means to type exactly: letter case, accents, full-width forms and extra spaces. */
export function foldForSearch(text: string): string {
  const plain = /[^ -~]/.test(text)
    ? text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize("NFC")
    : text;
  return plain.toLowerCase().replace(/\s+/g, " ").trim();
}

/** The text that a row is found by: `\n<key>\n<label>\n\t<other columns>`. A search ranks a row by where it matches. */
export function searchTextOf(table: TableDefinition, row: Values): string {
  const { naming, others } = searchedColumns(table);
  const texts = (columns: TableColumn[]): string[] =>
    columns.map((column) => foldForSearch(textsOf(column, row[column.key]).join(" ")));
  return ["", ...texts(naming), `\t${texts(others).join("\t")}`].join("\n");
}

const searchedColumns = memoised(({ key, label, columns }: TableDefinition) => {
  const names = (column: TableColumn): boolean => column.key === key || column.key === label;
  const isText = ({ type }: TableColumn): boolean =>
    !["number", "money", "date", "dateTime", "dateRange", "yesNo"].includes(type);
  return { naming: columns.filter(names), others: columns.filter((column) => isText(column) && !names(column)) };
});

/** A choice is found by its label as well as by its value. */
function textsOf(column: TableColumn, value: Json | undefined): Json[] {
  const items = value === undefined ? [] : Array.isArray(value) ? value : [value];
  if (!("options" in column)) return items;
  const labels = labelsOf(column.options);
  return [...new Set(items.flatMap((item) => [labels.get(item) ?? item, item]))];
}

const labelsOf = memoised(
  (options: { value: string; label: string }[]) =>
    new Map<Json, string>(options.map(({ value, label }) => [value, label])),
);
