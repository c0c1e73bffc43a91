import { memoised } from "../../../core/definition/memo";
import { fold, sameName } from "../../../core/engine/directory";
import type { Refusal } from "../../../core/refusal";
import type { ListedPerson, Snapshot } from "../../../runtime/directory/snapshot";
import type { ImportedPerson, PersonChange } from "./changes";
import { refusal } from "./refusals";

const byExternalId = memoised(
  ({ people }: Snapshot) =>
    new Map(people.flatMap((person) => (person.externalId ? [[fold(person.externalId), person] as const] : []))),
);

export function personWithId(directory: Snapshot, externalId: string): ListedPerson | undefined {
  return byExternalId(directory).get(fold(externalId));
}

/** Gives a username to each entry that has only an `externalId`, and refuses one that would change somebody's id. */
export function identified(directory: Snapshot, entries: ImportedPerson[]): PersonChange[] {
  const users = entries.map((entry) => {
    const username = entry.username ?? personWithId(directory, entry.externalId ?? "")?.username;
    if (username) return { ...entry, username };
    const message = `Nobody has the externalId "${entry.externalId}". To add this person, give a username too.`;
    throw refusal("PERSON_NOT_FOUND", message, { externalId: entry.externalId });
  });
  const [fault] = changedIds(directory, users);
  if (fault) throw fault;
  return users;
}

/**
 * An import never replaces an id. A known username with another id is most likely a new employee who was given a
 * leaver's username, and who would otherwise take over the leaver's requests and rights.
 */
export function* changedIds(directory: Snapshot, users: PersonChange[]): Iterable<Refusal> {
  for (const { username, externalId } of users) {
    const present = directory.person(username)?.externalId;
    if (!present || !externalId || sameName(present, externalId)) continue;
    const message = `"${username}" has the externalId "${present}", not "${externalId}". If this is the same person, correct the id with savePerson first.`;
    yield refusal("EXTERNAL_ID_DIFFERS", message, { username, other: present });
  }
}
