import { fold, sameName } from "../../../../core/engine/directory";
import type { Assignment } from "../../../../core/engine/world";
import { idIn, isNone, isSpoilt, listIn, tidy, yesOrNo } from "../../../../core/spreadsheet/cell";
import type { Snapshot } from "../../../../runtime/directory/snapshot";
import type { LineProblem } from "../../../spreadsheets/read-records";
import { type PersonChange, personChange } from "../changes";
import { personWithId } from "../external-ids";
import { accessLevel, fullName, isEmployed, languageOf } from "./cells";
import { DepartmentPaths } from "./department-paths";
import { type FileField, type Header, holdsExternalIds } from "./header";
import { nameKey, PersonIndex, unpadded } from "./person-index";

export interface RowFault {
  row: number;
  code:
    | "noId"
    | "noName"
    | "badValue"
    | "extraCells"
    | "duplicate"
    | "lostZeros"
    | "emailTaken"
    | "numberTaken"
    | "numberDiffers"
    | "unknownCalendar"
    | "badAttribute"
    | "unknownManager"
    | "ambiguousManager"
    | "cycle"
    | "lastAdministrator";
  /** The column's heading. */
  column?: string;
  value?: string;
  /** The row or the people that it clashes with. */
  other?: string;
  /** What is wrong with an attribute's value. */
  problem?: Pick<LineProblem, "code" | "params">;
}

export interface PersonRow {
  row: number;
  /** Its `manager` is still as the file wrote it. */
  change: PersonChange;
  number?: string;
  headsDepartment?: boolean;
}

const maxDepth = 20;
const columnOf: Record<string, FileField> = { departments: "department", externalId: "number" };

/** Turns a sheet's rows into changes. An empty cell changes nothing, and one that says "none" clears its value. */
export class RowReader {
  readonly faults: RowFault[] = [];
  readonly paths: DepartmentPaths;
  private readonly personIndex: PersonIndex;
  private readonly byNumber: PersonIndex;
  private readonly keepsNumbers: boolean;
  private row = 0;
  private cells: string[] = [];

  constructor(
    private readonly directory: Snapshot,
    private readonly columns: Header["columns"],
  ) {
    this.paths = new DepartmentPaths(directory);
    this.personIndex = new PersonIndex(directory.people.map(({ username, email }) => ({ username, email })));
    // Indexed under their ids alone, so that nobody is found by a username that looks like a number.
    this.byNumber = new PersonIndex(
      directory.people.flatMap(({ externalId }) => (externalId ? { username: externalId } : [])),
    );
    this.keepsNumbers = holdsExternalIds(columns);
  }

  read(row: number, cells: string[]): PersonRow | undefined {
    this.row = row;
    this.cells = cells.slice(0, this.columns.length).map(tidy);
    if (cells.slice(this.columns.length).some((cell) => cell.trim())) return this.fault("extraCells");

    const name = this.text("name") || fullName(this.text("givenName"), this.text("familyName"));
    const number = this.number();
    const username = this.username(name, number);
    if (!username) return undefined;

    const inactive = this.choice("inactive", yesOrNo);
    const given = {
      username,
      name: name.replaceAll("\n", " ") || undefined,
      email: this.clearable("email"),
      manager: this.clearable("manager"),
      active: inactive === undefined ? this.choice("active", isEmployed) : !inactive,
      access: this.choice("access", accessLevel),
      roles: this.assignments(username, "roles", /[,，;；、|\n]/),
      // A post may well be "Director, Sales".
      posts: this.assignments(username, "posts", /[;；、|\n]/),
      ...this.departments(),
      externalId: number && this.asStored(number, username),
      calendar: isNone(this.text("calendar")) ? null : this.text("calendar") || undefined,
      locale: isNone(this.text("locale")) ? null : languageOf(this.text("locale")),
      timeZone: this.clearable("timeZone"),
    };
    const { data, error } = personChange.safeParse(given);
    for (const key of new Set(error?.issues.map(({ path }) => String(path[0])))) {
      this.fault("badValue", columnOf[key] ?? (key as FileField));
    }
    // A faulty row still counts as a person, so that rows naming them as manager are not reported as faulty too.
    const change = data ?? { username, name: given.name };
    return { row, change, number: idIn(this.text("number")), headsDepartment: this.choice("head", yesOrNo) };
  }

  /** The row's `externalId`. A spoilt one is reported when the cell is read with `text`. */
  private number(): string | undefined {
    const number = idIn(this.cells[this.placeOf("number")] ?? "");
    return this.keepsNumbers && number && !isNone(number) && !isSpoilt(number) ? number : undefined;
  }

  /** A number as the directory has it, which may be with zeros in front that the spreadsheet dropped. */
  private asStored(number: string, username?: string): string {
    const stored = this.byNumber.find(number).map((each) => each.username);
    const own = this.directory.person(username ?? "")?.externalId;
    return stored.find((each) => each === own) ?? stored[0] ?? number;
  }

  /** Where the row gives no username, its number finds the person who has that `externalId`. */
  private username(name: string, number?: string): string | undefined {
    const field = (["username", "number", "email"] as const).find((key) => this.has(key)) ?? "username";
    const id = idIn(this.text(field));
    const holder = number && (field === "number" || !id) && personWithId(this.directory, this.asStored(number));
    if (holder) {
      const isSure = sameName(holder.externalId ?? "", number) || nameKey(holder.name) === nameKey(name);
      return isSure ? holder.username : this.fault("lostZeros", "number", holder.externalId);
    }
    if (!id || isNone(id)) return this.faults.at(-1)?.row === this.row ? undefined : this.fault("noId", field);

    const exact = this.directory.person(id);
    if (exact) return exact.username;
    const alike = this.personIndex.find(id).flatMap(({ username }) => this.directory.person(username) ?? []);
    const [person] = alike;
    if (field === "email") return person?.username ?? fold(id);
    if (!person || !unpadded(id)) return id;
    // The id 42 is taken for the existing 0042 if the names match too.
    if (alike.length === 1 && nameKey(person.name) === nameKey(name)) return person.username;
    return this.fault("lostZeros", field, person.username);
  }

  private departments(): Pick<PersonChange, "department" | "departments"> {
    const text = this.text("department");
    if (isNone(text)) return { departments: [] };
    const levels = this.cells.filter(
      (cell, at) => this.columns[at]?.field === "departmentLevel" && cell && !isNone(cell),
    );
    const listed = listIn(text, /[;；|\n]/).map((path) => this.paths.levelsOf(path));
    const paths = levels.length > 0 ? [levels] : listed;
    if (paths.some((path) => path.length > maxDepth || !personChange.shape.departments.safeParse(path).success)) {
      return this.fault("badValue", levels.length > 0 ? "departmentLevel" : "department") ?? {};
    }
    const names = paths.flatMap((path) => this.paths.follow(path) ?? []);
    return names.length > 1 ? { departments: names } : { department: names[0] };
  }

  /** Reads roles or posts. One that the person already holds keeps the departments that it serves. */
  private assignments(username: string, kind: "roles" | "posts", separators: RegExp): Assignment[] | undefined {
    const text = this.text(kind);
    if (!text) return undefined;
    const held = this.directory.person(username)?.[kind] ?? [];
    return listIn(text, separators).map((name) => held.find((own) => sameName(own.name, name)) ?? { name, serves: [] });
  }

  private clearable(field: FileField): string | null | undefined {
    const text = this.text(field);
    return isNone(text) ? null : idIn(text) || undefined;
  }

  private choice<Value>(field: FileField, meaningOf: (text: string) => Value | undefined): Value | undefined {
    const text = this.text(field);
    return text && !isNone(text) ? (meaningOf(text) ?? this.fault("badValue", field)) : undefined;
  }

  private text(field: FileField): string {
    const text = this.cells[this.placeOf(field)] ?? "";
    return isSpoilt(text) ? (this.fault("badValue", field) ?? "") : text;
  }

  private has(field: FileField): boolean {
    return this.placeOf(field) >= 0;
  }

  private placeOf(field: FileField): number {
    return this.columns.findIndex((column) => column.field === field);
  }

  private fault(code: RowFault["code"], field?: FileField, other?: string): undefined {
    const place = field ? this.placeOf(field) : -1;
    const [column, value] = [this.columns[place]?.heading, this.cells[place]?.slice(0, 200)];
    this.faults.push({ row: this.row, code, column, value, other });
  }
}
