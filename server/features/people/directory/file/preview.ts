import { dequal } from "dequal";
import { fold } from "../../../../core/engine/directory";
import { cellText } from "../../../../core/spreadsheet/write-cell";
import type { ListedPerson, Snapshot } from "../../../../runtime/directory/snapshot";
import { departmentCalled } from "../edit";
import type { Elsewhere } from "./department-paths";
import type { FileField } from "./header";
import { planImport } from "./plan";
import type { RowFault } from "./rows";
import type { PeopleTable } from "./sheets";

const fields = [
  "name",
  "email",
  "departments",
  "manager",
  "roles",
  "posts",
  "access",
  "active",
  "externalId",
  "calendar",
  "locale",
  "timeZone",
] as const;
const shownRows = 1_000;

export interface RowChange {
  row: number;
  username: string;
  name: string;
  /** A list is joined with commas, and nothing is "". */
  fields: { field: (typeof fields)[number]; from: string; to: string }[];
  attributes: { key: string; label: string; from: string; to: string }[];
}

/** The first thousand, and how many there are. */
export interface Sample<Item> {
  total: number;
  items: Item[];
}

export interface ImportPreview extends Pick<PeopleTable, "sheet" | "sheets"> {
  /** Pass this to the import, which is then refused if the directory has changed since the preview. */
  revision: string;
  headerRow: number;
  /** `attribute` is the label of the attribute that a column fills. */
  columns: { heading: string; field?: FileField; attribute?: string }[];
  faults: Sample<RowFault>;
  added: Sample<RowChange>;
  /** Those who are deactivated come first. */
  changed: Sample<RowChange>;
  deactivated: number;
  /** The usernames of those who are deactivated. */
  leavers: string[];
  elsewhere: Sample<Elsewhere>;
  unchanged: number;
  departments: Sample<{ name: string; parent?: string; heads: string[]; isNew: boolean }>;
}

export function previewImport(directory: Snapshot, table: PeopleTable): ImportPreview {
  const { merged, entries, elsewhere, faults } = planImport(directory, table);
  const faulty = new Set(faults.map(({ row }) => row));
  const rows = merged.people
    .map((person) => changeOf(entries.get(fold(person.username))?.row ?? 0, directory, person))
    .filter(({ row }) => !faulty.has(row))
    .sort((one, other) => Number(leaves(other)) - Number(leaves(one)) || one.row - other.row);
  const changed = rows.filter(({ username }) => directory.person(username));
  const leavers = changed.filter(leaves).map(({ username }) => username);

  const { sheet, sheets, header } = table;
  return {
    revision: `${directory.revision}`,
    sheet,
    sheets,
    headerRow: header.row,
    columns: header.columns
      .filter(({ heading }) => heading)
      .map(({ attribute, ...column }) => (attribute ? { ...column, attribute: attribute.label } : column)),
    faults: sample(faults),
    added: sample(rows.filter(({ username }) => !directory.person(username))),
    changed: sample(changed),
    deactivated: leavers.length,
    leavers,
    elsewhere: sample(elsewhere),
    unchanged: [...entries.values()].filter(({ row }) => !faulty.has(row)).length - rows.length,
    departments: sample(
      merged.departments.map(({ name, parent, heads }) => ({
        name,
        parent,
        heads,
        isNew: !departmentCalled(directory, name),
      })),
    ),
  };
}

const newcomer: Partial<ListedPerson> = { access: "member", active: true };

function changeOf(row: number, directory: Snapshot, after: ListedPerson): RowChange {
  const before = directory.person(after.username) ?? newcomer;
  const attributes = directory.attributes.flatMap((attribute) => {
    const { key, label } = attribute;
    const [from, to] = [before.attributes?.[key], after.attributes?.[key]];
    return dequal(from, to) ? [] : { key, label, from: cellText(attribute, from), to: cellText(attribute, to) };
  });
  const compared = fields.map((field) => ({ field, from: textOf(before[field]), to: textOf(after[field]) }));
  return {
    row,
    username: after.username,
    name: after.name,
    fields: compared.filter(({ from, to }) => from !== to),
    attributes,
  };
}

function leaves({ fields }: RowChange): boolean {
  return fields.some(({ field, to }) => field === "active" && to === "false");
}

function textOf(value: ListedPerson[(typeof fields)[number]]): string {
  return [value ?? []]
    .flat()
    .map((item) => (typeof item === "object" ? item.name : item))
    .join(", ");
}

function sample<Item>(all: Item[]): Sample<Item> {
  return { total: all.length, items: all.slice(0, shownRows) };
}
