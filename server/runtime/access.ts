import { directoryFor } from "../auth/built-in";
import type { Flow } from "../definition/flow";
import type { Snapshot } from "../directory/snapshot";
import { inAudience, involves, type Viewer } from "../engine";
import type { Directory, Person } from "../engine/world";
import { refusal } from "./refusals";
import { type Id, noSuchRequest, readRequests, type StoredRequest } from "./requests";
import type { Unit } from "./unit";

export interface Reader {
  unit: Unit;
  me: Person;
  directory: Directory;
}

export function signedIn(username: string, snapshot: Snapshot): { me: Person; directory: Snapshot } {
  const directory = directoryFor(username, snapshot);
  const me = directory.person(username);
  if (!me?.active) throw refusal("NOT_SIGNED_IN", `There is no active person named "${username}".`);
  return { me, directory };
}

export function standingOf({ owners }: Pick<Flow, "owners">, person: Person, directory: Directory): Viewer["standing"] {
  if (person.access === "administrator") return "administrator";
  return owners && inAudience(owners, person, directory) ? "owner" : "none";
}

/** To a stranger, a request looks just like one that does not exist. */
export function viewerOf({ id, definition, state, directory }: StoredRequest, person: Person): Viewer {
  const standing = standingOf(definition.graph.flow, person, directory);
  if (standing === "none" && !involves(state, person.username)) throw noSuchRequest(id);
  return { username: person.username, standing };
}

export async function readRequest(unit: Unit, id: Id, me: Person): Promise<{ request: StoredRequest; viewer: Viewer }> {
  const [request] = await readRequests(unit, [id]);
  if (!request) throw noSuchRequest(id);
  return { request, viewer: viewerOf(request, me) };
}

/** The ids of the versions that a person owns. For an administrator there is no such limit. */
export async function administeredVersions({ unit, me, directory }: Reader): Promise<number[] | undefined> {
  if (me.access === "administrator") return undefined;
  const versions = await unit.tx.$queryRaw<({ id: number } & Pick<Flow, "owners">)[]>`
    SELECT id, content -> 'owners' AS owners FROM process_define`;
  return versions.filter((version) => standingOf(version, me, directory) === "owner").map(({ id }) => id);
}
