import type { Flow } from "../../core/definition/flow";
import { inAudience, involves, type Viewer } from "../../core/engine";
import type { Directory, Person } from "../../core/engine/world";
import { Sight } from "../../core/visibility/sight";
import { directoryFor } from "../directory/built-in";
import type { Snapshot } from "../directory/snapshot";
import { refusal } from "../refusals";
import { currentDirectory } from "../transaction/current-directory";
import { type Id, noSuchRequest, readRequests, type StoredRequest } from "../transaction/requests";
import type { UnitOfWork } from "../transaction/unit-of-work";

export interface Reader {
  unit: UnitOfWork;
  me: Person;
  directory: Directory;
}

export function signedIn(username: string, snapshot: Snapshot): { me: Person; directory: Snapshot } {
  const directory = directoryFor(username, snapshot);
  const me = directory.person(username);
  if (!me?.active) throw refusal("NOT_SIGNED_IN", `There is no active person named "${username}".`);
  return { me, directory };
}

/** For work that does not come through a procedure. */
export async function readerOf(unit: UnitOfWork, username: string): Promise<Reader> {
  return { unit, ...signedIn(username, await currentDirectory(unit)) };
}

export function standingOf({ owners }: Pick<Flow, "owners">, person: Person, directory: Directory): Viewer["standing"] {
  if (person.access === "administrator") return "administrator";
  return owners && inAudience(owners, person, directory) ? "owner" : "none";
}

/** How a person may see a request, if at all. */
export function viewerIfAny({ definition, state, directory }: StoredRequest, person: Person): Viewer | undefined {
  const standing = standingOf(definition.graph.flow, person, directory);
  return standing === "none" && !involves(state, person.username) ? undefined : { username: person.username, standing };
}

/** To a stranger, a request looks just like one that does not exist. */
export function viewerOf(request: StoredRequest, person: Person): Viewer {
  const viewer = viewerIfAny(request, person);
  if (!viewer) throw noSuchRequest(request.id);
  return viewer;
}

export async function readRequest(
  unit: UnitOfWork,
  id: Id,
  me: Person,
): Promise<{ request: StoredRequest; viewer: Viewer }> {
  const [request] = await readRequests(unit, [id]);
  if (!request) throw noSuchRequest(id);
  return { request, viewer: viewerOf(request, me) };
}

/** The ids of the versions that a person owns. For an administrator there is no such limit. */
export async function administeredVersions({ unit, me, directory }: Reader): Promise<bigint[] | undefined> {
  if (me.access === "administrator") return undefined;
  const versions = await unit.tx.$queryRaw<({ id: bigint } & Pick<Flow, "owners">)[]>`
    SELECT id, content -> 'owners' AS owners FROM process_define`;
  return versions.filter((version) => standingOf(version, me, directory) === "owner").map(({ id }) => id);
}

/** Rights are those of the moment of reading. Someone who no longer owns a flow has none. */
export function sightOf(request: StoredRequest, reader: Person): Sight | undefined {
  const viewer = viewerIfAny(request, reader);
  return viewer && new Sight(request.definition.graph, request.state, viewer);
}
