import { lineOfManagers } from "../../../core/engine/directory";
import type { ListedDepartment, ListedPerson, Snapshot } from "../../../runtime/directory/snapshot";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import type { DirectoryChanges, PersonChange } from "./changes";
import { activePersonNamed, editDirectory, lockDirectory, personNamed } from "./edit";
import { refusal } from "./refusals";

export interface Leaving {
  username: string;
  /** With none, each step's own rules say who takes over. */
  successor?: string;
  /** The successor also takes the leaver's reports and departments, and so their future tasks. */
  inherit?: boolean;
}

export async function deactivate(
  unit: UnitOfWork,
  leaving: Leaving,
): Promise<{ username: string; handedOver: number }> {
  const directory = await lockDirectory(unit);
  const leaver = personNamed(directory, leaving.username);
  const { username } = leaver;
  const to = leaving.successor && activePersonNamed(directory, leaving.successor).username;
  if (to === username) throw refusal("BAD_SUCCESSOR", "Nobody can be their own successor.");
  if (leaving.inherit && !to) throw refusal("BAD_SUCCESSOR", "Name the successor who is to inherit.");

  const { users = [], departments } = to && leaving.inherit ? inheritance(directory, leaver, to) : {};
  const changes = { users: [{ username, active: false }, ...users], departments };
  const { handedOver } = await editDirectory(unit, changes, to ? { from: username, to } : undefined);
  return { username, handedOver };
}

/** The people and departments whose requests come to this person. */
export function chargesOf(
  directory: Snapshot,
  username: string,
): { reports: ListedPerson[]; departments: ListedDepartment[] } {
  return {
    reports: directory.people.filter(({ active, manager }) => active && manager === username),
    departments: directory.departments.filter(({ heads, supervisors }) =>
      [...heads, ...supervisors].includes(username),
    ),
  };
}

function inheritance(directory: Snapshot, leaver: ListedPerson, successor: string): Partial<DirectoryChanges> {
  const { reports, departments } = chargesOf(directory, leaver.username);
  const users = reports
    .filter(({ username }) => username !== successor)
    .map(({ username }): PersonChange => ({ username, manager: successor }));
  // A successor from below moves up, or they would end up reporting to themselves.
  if (lineOfManagers(directory, successor).includes(leaver)) {
    users.push({ username: successor, manager: leaver.manager ?? null });
  }

  const replaced = (names: string[]): string[] => names.map((name) => (name === leaver.username ? successor : name));
  return {
    users,
    departments: departments.map(({ name, heads, supervisors }) => ({
      name,
      heads: replaced(heads),
      supervisors: replaced(supervisors),
    })),
  };
}
