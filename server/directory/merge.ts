import { dequal } from "dequal";
import { fold } from "../engine/directory";
import type { Assignment, Department } from "../engine/world";
import type { DepartmentChange, DirectoryChanges, PersonChange } from "./changes";
import { refusal } from "./refusals";
import type { ListedPerson, Snapshot } from "./snapshot";

/** The people and departments that are new or different. */
export interface Merged {
  people: ListedPerson[];
  departments: Department[];
}

/** Works out what `changes` do to the directory, and refuses them unless the result is sound. */
export function merge(before: Snapshot, changes: DirectoryChanges): Merged {
  refuseRepeats(changes.users.map((user) => user.username));
  refuseRepeats(changes.departments.map((department) => department.name));

  const draft = new Draft(before);
  // Everything is entered first, so that a change may name someone who is listed after it.
  for (const user of changes.users) draft.enter(user);
  for (const department of changes.departments) draft.department(department.name);
  for (const user of changes.users) draft.changePerson(user);
  for (const department of changes.departments) draft.changeDepartment(department);

  const people = [...draft.people.values()];
  const departments = [...draft.departments.values()];
  refuseSharedEmails(people);
  refuseCycle("MANAGER_CYCLE", "would report to themselves", new Map(people.map((p) => [p.username, p.manager])));
  refuseCycle("DEPARTMENT_CYCLE", "would be part of itself", new Map(departments.map((d) => [d.name, d.parent])));
  refuseLastAdministrator(before, people);

  return {
    people: people.filter((person) => differs(person, before.person(person.username))),
    departments: departments.filter((department) => differs(department, before.department(department.name))),
  };
}

/** A copy of the directory to edit. Names that changes mention come out as the directory spells them. */
class Draft {
  readonly people: Map<string, ListedPerson>;
  readonly departments: Map<string, Department>;

  constructor(before: Snapshot) {
    this.people = new Map(before.people.map((person) => [fold(person.username), { ...person }]));
    this.departments = new Map(before.departments.map((department) => [fold(department.name), { ...department }]));
  }

  enter({ username, name }: PersonChange): void {
    if (this.people.has(fold(username))) return;
    if (name === undefined) throw refusal("NAME_REQUIRED", `"${username}" is new, and needs a name.`, { username });
    const lists = { departments: [], roles: [], posts: [], standIns: [] };
    this.people.set(fold(username), { username, name, active: true, access: "member", ...lists });
  }

  /** Naming a department creates it. */
  department(name: string): Department {
    const department = this.departments.get(fold(name)) ?? { name, heads: [], supervisors: [] };
    this.departments.set(fold(name), department);
    return department;
  }

  changePerson(change: PersonChange): void {
    const person = this.person(change.username, "The person");
    person.name = change.name ?? person.name;
    person.active = change.active ?? person.active;
    person.access = change.access ?? person.access;
    if (change.roles) person.roles = this.assignments(change.roles);
    if (change.posts) person.posts = this.assignments(change.posts);
    if (change.departments) person.departments = this.departmentNames(change.departments);

    if (change.email) person.email = change.email;
    else if (change.email === null) delete person.email;

    if (change.manager) person.manager = this.person(change.manager, `The manager of "${person.username}"`).username;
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

  private person(username: string, who: string): ListedPerson {
    const person = this.people.get(fold(username));
    if (!person) throw refusal("NOT_IN_DIRECTORY", `${who}, "${username}", is not in the directory.`, { username });
    return person;
  }

  private usernames(names: string[], who: string): string[] {
    return [...new Set(names.map((name) => this.person(name, who).username))];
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

function refuseRepeats(names: string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(fold(name))) {
      throw refusal("LISTED_TWICE", `"${name}" is listed twice. Letter case does not tell names apart.`, { name });
    }
    seen.add(fold(name));
  }
}

function refuseSharedEmails(people: ListedPerson[]): void {
  const owners = new Map<string, string>();
  for (const { username, email } of people) {
    if (!email) continue;
    const owner = owners.get(email);
    if (owner) throw refusal("EMAIL_TAKEN", `"${username}" and "${owner}" cannot share ${email}.`, { username });
    owners.set(email, username);
  }
}

/** Each name is walked once, so a long chain costs no more than a flat one. */
function refuseCycle(
  reason: "MANAGER_CYCLE" | "DEPARTMENT_CYCLE",
  fault: string,
  above: Map<string, string | undefined>,
): void {
  const sound = new Set<string>();
  for (const first of above.keys()) {
    const chain = new Set<string>();
    for (let name: string | undefined = first; name !== undefined && !sound.has(name); name = above.get(name)) {
      if (chain.has(name)) throw refusal(reason, `"${name}" ${fault}, through "${above.get(name)}".`, { name });
      chain.add(name);
    }
    for (const name of chain) sound.add(name);
  }
}

function refuseLastAdministrator(before: Snapshot, people: ListedPerson[]): void {
  const last = before.people.find(administers);
  if (last && !people.some(administers)) {
    const message = `This would leave no administrator. Appoint another before removing "${last.username}".`;
    throw refusal("LAST_ADMINISTRATOR", message, { username: last.username });
  }
}

function administers(person: ListedPerson): boolean {
  return person.active && person.access === "administrator";
}
