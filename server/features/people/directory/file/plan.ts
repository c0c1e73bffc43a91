import type { FormProblem } from "../../../../core/definition/form-problem";
import { excerpt } from "../../../../core/definition/plain-json";
import { fold } from "../../../../core/engine/directory";
import type { Refusal } from "../../../../core/refusal";
import type { Snapshot } from "../../../../runtime/directory/snapshot";
import { summaryLines } from "../../../spreadsheets/totals";
import type { DepartmentChange, DirectoryChanges } from "../changes";
import { changedIds } from "../external-ids";
import { type Merged, merge } from "../merge";
import { readAttributes } from "./attribute-cells";
import type { Elsewhere } from "./department-paths";
import { isKey } from "./header";
import { type IndexedPerson, PersonIndex } from "./person-index";
import { type PersonRow, type RowFault, RowReader } from "./rows";
import type { PeopleTable } from "./sheets";

/** What a file would do. `changes` is sound only if there are no `faults`. */
export interface ImportPlan {
  changes: DirectoryChanges;
  merged: Merged;
  /** By folded username. */
  entries: Map<string, PersonRow>;
  elsewhere: Elsewhere[];
  faults: RowFault[];
}

export function planImport(directory: Snapshot, table: PeopleTable): ImportPlan {
  const reader = new RowReader(directory, table.header.columns);
  const { faults } = reader;
  const entries = new Map<string, PersonRow>();
  for (const { row, cells } of linesOfPeople(directory, table)) {
    const entry = reader.read(row, cells.map(String));
    if (!entry) continue;
    const { username } = entry.change;
    const first = entries.get(fold(username));
    if (first) faults.push({ row: entry.row, code: "duplicate", value: username, other: `${first.row}` });
    else entries.set(fold(username), entry);
  }
  const people = indexOf(directory, entries);
  findManagers(people, entries, faults);
  for (const fault of readAttributes(table, entries.values(), people)) faults.push(fault);

  const users = [...entries.values()].map(({ change }) => change);
  const changes = { users, departments: withHeads(directory, reader.paths.placed, entries) };
  const merged = merge(directory, changes);
  for (const refusal of [...changedIds(directory, users), ...merged.faults]) faults.push(...faultOf(refusal, entries));
  return {
    changes,
    merged,
    entries,
    elsewhere: [...reader.paths.elsewhere.values()],
    faults: faults.sort((one, other) => one.row - other.row),
  };
}

/** Leaves out a total line or a closing note, unless it names someone who is in the directory. */
function linesOfPeople(directory: Snapshot, { header, lines }: PeopleTable): PeopleTable["lines"] {
  const keyPlace = header.columns.findIndex(({ field }) => isKey(field));
  const summaries = summaryLines(lines, keyPlace, header.understood);
  return lines.filter((line) => !summaries.has(line) || directory.person(`${line.cells[keyPlace]}`.trim()));
}

/** Someone whom a cell names, such as a manager, may be anywhere in the file, or in the directory alone. */
function indexOf(directory: Snapshot, entries: Map<string, PersonRow>): PersonIndex {
  const listed = [...entries.values()].map(({ change: { username, name, email, active }, number }): IndexedPerson => {
    const old = directory.person(username);
    return {
      username,
      number: number || old?.externalId,
      name: name ?? old?.name,
      email: email ?? old?.email,
      active: active ?? old?.active,
    };
  });
  const others = directory.people.filter(({ username }) => !entries.has(fold(username)));
  return new PersonIndex([...listed, ...others.map((person) => ({ ...person, number: person.externalId }))]);
}

function findManagers(personIndex: PersonIndex, entries: Map<string, PersonRow>, faults: RowFault[]): void {
  for (const { row, change } of entries.values()) {
    const value = change.manager;
    if (!value) continue;
    const found = personIndex.find(value);
    change.manager = found.length === 1 ? found[0]?.username : undefined;
    if (found.length === 1) continue;
    const other = found
      .slice(0, 5)
      .map(({ username }) => username)
      .join(", ");
    faults.push(other ? { row, code: "ambiguousManager", value, other } : { row, code: "unknownManager", value });
  }
}

/** A yes or no under "Department head" is about the person's main department. */
function withHeads(
  directory: Snapshot,
  placed: Map<string, DepartmentChange>,
  entries: Map<string, PersonRow>,
): DepartmentChange[] {
  const departments = new Map(placed);
  for (const { change, headsDepartment } of entries.values()) {
    const { username } = change;
    const name = change.department ?? (change.departments ?? directory.person(username)?.departments)?.[0];
    if (!name || headsDepartment === undefined) continue;
    const department = departments.get(fold(name)) ?? { name };
    const heads = department.heads ?? directory.department(name)?.heads ?? [];
    if (heads.includes(username) === headsDepartment) continue;
    departments.set(fold(name), {
      ...department,
      heads: headsDepartment ? [...heads, username] : heads.filter((head) => head !== username),
    });
  }
  return [...departments.values()];
}

/** The directory's own rules that a file can still break once its rows are read. */
const codes: Record<string, RowFault["code"]> = {
  NAME_REQUIRED: "noName",
  EMAIL_TAKEN: "emailTaken",
  EXTERNAL_ID_TAKEN: "numberTaken",
  EXTERNAL_ID_DIFFERS: "numberDiffers",
  UNKNOWN_CALENDAR: "unknownCalendar",
  BAD_ATTRIBUTE_VALUE: "badAttribute",
  MANAGER_CYCLE: "cycle",
  LAST_ADMINISTRATOR: "lastAdministrator",
};

function faultOf(refusal: Refusal, entries: Map<string, PersonRow>): RowFault[] {
  const code = codes[refusal.reason];
  if (!code) throw refusal;
  const { name, username = name, other } = refusal.details as Record<string, string | undefined>;
  const entry = entries.get(fold(username ?? ""));
  if (!entry) return [];
  const { row, change } = entry;
  if (code === "badAttribute") {
    const { path, code: fault, params } = (refusal.details as { problem: FormProblem }).problem;
    return [
      { row, code, column: other, value: excerpt(`${change.attributes?.[path]}`), problem: { code: fault, params } },
    ];
  }
  const value = code === "emailTaken" ? change.email : code === "numberTaken" ? change.externalId : username;
  return [{ row, code, value: value ?? undefined, other }];
}
