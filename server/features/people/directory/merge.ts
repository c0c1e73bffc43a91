import { dequal } from "dequal";
import { fold } from "../../../core/engine/directory";
import type { Assignment } from "../../../core/engine/world";
import type { Refusal } from "../../../core/refusal";
import type { ListedDepartment, ListedPerson, Snapshot } from "../../../runtime/directory/snapshot";
import type { DepartmentChange, DirectoryChanges, PersonChange } from "./changes";
import { refusal } from "./refusals";
import { cycles, lostAdministrators, repeats, sharedEmails } from "./soundness";

/** The people and departments that are new or different. They may be written only if there are no `faults`. */
export interface Merged {
  people: ListedPerson[];
  departments: ListedDepartment[];
  /** Each names its entry in `details`. */
  faults: Refusal[];
}

/** Works out what `changes` do to the directory, and all that is unsound about the result. */
export function merge(before: Snapshot, changes: DirectoryChanges): Merged {
  const draft = new Draft(before);
  // Everything is entered first, so that a change may name someone who is listed after it.
  for (const user of changes.users) draft.enter(user);
  for (const department of changes.departments) draft.enterDepartment(department.name);
  for (const user of changes.users) draft.changePerson(user);
  for (const department of changes.departments) draft.changeDepartment(department);

  const people = [...draft.people.values()];
  const departments = [...draft.departments.values()];
  return {
    people: people.filter((person) => differs(person, before.person(person.username))),
    departments: departments.filter((department) => differs(department, before.department(department.name))),
    faults: [
      ...repeats(changes.users.map((user) => user.username)),
      ...repeats(changes.departments.map((department) => department.name)),
      ...draft.faults,
      ...sharedEmails(people),
      ...cycles("MANAGER_CYCLE", "would report to themselves", new Map(people.map((p) => [p.username, p.manager]))),
      ...cycles("DEPARTMENT_CYCLE", "would be part of itself", new Map(departments.map((d) => [d.name, d.parent]))),
      ...lostAdministrators(before, people),
    ],
  };
}

/** A copy of the directory to edit. Names that changes mention come out as the directory spells them. */
class Draft {
  readonly people: Map<string, ListedPerson>;
  readonly departments: Map<string, ListedDepartment>;
  readonly faults: Refusal[] = [];

  constructor(private readonly before: Snapshot) {
    this.people = new Map(before.people.map((person) => [fold(person.username), person]));
    this.departments = new Map(before.departments.map((department) => [fold(department.name), { ...department }]));
  }

  enter({ username, name }: PersonChange): void {
    if (this.people.has(fold(username))) return;
    if (!name) this.faults.push(refusal("NAME_REQUIRED", `"${username}" is new, and needs a name.`, { username }));
    const lists = { departments: [], roles: [], posts: [], standIns: [] };
    this.people.set(fold(username), { username, name: name ?? "", active: true, access: "member", ...lists });
  }

  enterDepartment(name: string): ListedDepartment {
    const department = this.departments.get(fold(name)) ?? { name, heads: [], supervisors: [], formerNames: [] };
    this.departments.set(fold(name), department);
    return department;
  }

  /** Naming a department creates it, unless that is the former name of one that was renamed. */
  private department(name: string): ListedDepartment {
    const renamed = this.departments.has(fold(name)) ? undefined : this.before.department(name);
    return this.enterDepartment(renamed?.name ?? name);
  }

  changePerson(change: PersonChange): void {
    const person = { ...(this.people.get(fold(change.username)) as ListedPerson) };
    this.people.set(fold(change.username), person);
    person.name = change.name ?? person.name;
    person.active = change.active ?? person.active;
    person.access = change.access ?? person.access;
    if (change.roles) person.roles = this.assignments(change.roles);
    if (change.posts) person.posts = this.assignments(change.posts);
    if (change.departments) person.departments = this.departmentNames(change.departments);

    if (change.email) person.email = change.email;
    else if (change.email === null) delete person.email;

    if (change.manager) person.manager = this.usernames([change.manager], `The manager of "${person.username}"`)[0];
    else if (change.manager === null) delete person.manager;

    const others = change.departments ?? person.departments.slice(1);
    if (change.department) person.departments = this.departmentNames([change.department, ...others]);
    else if (change.department === null) person.departments = this.departmentNames(others);
  }

  changeDepartment({ name, parent, heads, supervisors }: DepartmentChange): void {
    const department = this.department(name);
    if (heads) department.heads = this.usernames(heads, `A head of "${name}"`);
    if (supervisors) department.supervisors = this.usernames(supervisors, `A supervisor of "${name}"`);

    if (parent) department.parent = this.department(parent).name;
    else if (parent === null) delete department.parent;
  }

  private usernames(names: string[], who: string): string[] {
    for (const username of names.filter((name) => !this.people.has(fold(name)))) {
      this.faults.push(refusal("NOT_IN_DIRECTORY", `${who}, "${username}", is not in the directory.`, { username }));
    }
    return [...new Set(names.flatMap((name) => this.people.get(fold(name))?.username ?? []))];
  }

  private departmentNames(names: string[]): string[] {
    return [...new Set(names.map((name) => this.department(name).name))];
  }

  private assignments(given: NonNullable<PersonChange["roles"]>): Assignment[] {
    return given.map((entry) =>
      typeof entry === "string"
        ? { name: entry, serves: [] }
        : { name: entry.name, serves: this.departmentNames(entry.serves ?? []) },
    );
  }
}

function differs<Entry>(after: Entry, before: Entry | undefined): boolean {
  return !dequal(after, before);
}
