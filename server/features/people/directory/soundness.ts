import { fold } from "../../../core/engine/directory";
import type { Refusal } from "../../../core/refusal";
import type { Tx } from "../../../db/client/database";
import type { ListedPerson, Snapshot } from "../../../runtime/directory/snapshot";
import { refusal } from "./refusals";

export function* repeats(names: string[]): Iterable<Refusal> {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(fold(name))) {
      yield refusal("LISTED_TWICE", `"${name}" is listed twice. Letter case does not tell names apart.`, { name });
    }
    seen.add(fold(name));
  }
}

export function* sharedEmails(people: ListedPerson[]): Iterable<Refusal> {
  const owners = new Map<string, string>();
  for (const { username, email } of people) {
    if (!email) continue;
    const other = owners.get(email);
    if (other) yield refusal("EMAIL_TAKEN", `"${username}" and "${other}" cannot share ${email}.`, { username, other });
    else owners.set(email, username);
  }
}

/** Names everyone in a cycle. Each name is walked once, so a long chain costs no more than a flat one. */
export function* cycles(
  reason: "MANAGER_CYCLE" | "DEPARTMENT_CYCLE",
  fault: string,
  above: Map<string, string | undefined>,
): Iterable<Refusal> {
  const walked = new Set<string>();
  for (const first of above.keys()) {
    const chain: string[] = [];
    let last: string | undefined = first;
    for (; last !== undefined && !walked.has(last); last = above.get(last)) {
      walked.add(last);
      chain.push(last);
    }
    if (last === undefined || !chain.includes(last)) continue;
    for (const name of chain.slice(chain.indexOf(last))) {
      const other = above.get(name);
      yield refusal(reason, `"${name}" ${fault}, through "${other}".`, { name, other });
    }
  }
}

export function lostAdministrators(before: Snapshot, people: ListedPerson[]): Refusal[] {
  if (people.some(administers)) return [];
  return before.people.filter(administers).map(({ username }) => {
    const message = `This would leave no administrator. Appoint another before removing "${username}".`;
    return refusal("LAST_ADMINISTRATOR", message, { username });
  });
}

/**
 * Refuses to remove the last administrator who can sign in. One who never has could not make their own sign-in link.
 */
export async function lockouts(tx: Tx, before: Snapshot, changed: ListedPerson[]): Promise<Refusal[]> {
  const losing = changed.filter((person) => !administers(person) && administers(before.person(person.username)));
  if (losing.length === 0) return [];
  const gaining = changed.filter(administers);
  const usernames = [...before.people.filter(administers), ...gaining].map(({ username }) => username);
  const where = { username: { in: usernames }, accounts: { some: {} } };
  const canSignIn = await tx.person.findMany({ where, select: { username: true } });
  if (canSignIn.some(({ username }) => !losing.some((person) => person.username === username))) return [];
  return canSignIn.map(({ username }) => {
    const message = `No other administrator has signed in yet. Have one do so before removing "${username}".`;
    return refusal("LAST_ADMINISTRATOR", message, { username, cause: "cannotSignIn" });
  });
}

function administers(person: ListedPerson | undefined): boolean {
  return person?.active === true && person.access === "administrator";
}
