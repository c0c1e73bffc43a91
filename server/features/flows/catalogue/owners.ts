import type { Flow } from "../../../core/definition/flow";
import type { Audience } from "../../../core/definition/people-rule";
import type { Tx } from "../../../db/client/database";
import type { ProcessDefine } from "../../../db/generated/client";
import { standingOf } from "../../../runtime/actions/access";
import { builtIn } from "../../../runtime/directory/built-in";
import { type Actor, flowOf, newestIds } from "./versions";

/**
 * The owners of the version that `actor` is about to publish: those that it names, or else the live version's,
 * or else its authors. Only an administrator can name nobody, which leaves the flow to the administrators.
 */
export function nextOwners({ me }: Actor, { owners }: Flow, live: ProcessDefine | null, authors: string[]): Audience {
  const namesSomeone = Object.values(owners ?? {}).some((names) => names.length > 0);
  if (owners && (namesSomeone || me.access === "administrator")) return owners;
  if (live) return flowOf(live).owners ?? {};
  const users = peopleAmong([...authors, me.username]);
  return users.length > 0 ? { users } : {};
}

/** Those of `usernames` who could not change a flow with these owners. */
export function lockedOutBy({ directory }: Actor, owners: Audience | undefined, usernames: string[]): string[] {
  return peopleAmong(usernames).filter((username) => {
    const person = directory.person(username);
    return person?.active && standingOf({ owners }, person, directory) === "none";
  });
}

/** The names of the published flows that `actor` may not change. */
export async function othersFlows(tx: Tx, { me, directory }: Actor): Promise<Set<string>> {
  const flows = await tx.$queryRaw<Pick<Flow, "name" | "owners">[]>`
    SELECT name, content -> 'owners' AS owners FROM process_define WHERE id IN (${newestIds})`;
  return new Set(flows.filter((flow) => standingOf(flow, me, directory) === "none").map(({ name }) => name));
}

/** Removes duplicates and the built-in administrator. */
function peopleAmong(usernames: string[]): string[] {
  return [...new Set(usernames)].filter((username) => username !== builtIn.username);
}
