import type { Flow } from "../../../core/definition/flow";
import type { Tx } from "../../../db/client/database";
import type { Prisma, ProcessDesign } from "../../../db/generated/client";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { contentOf, draftById, expectRevision, lockDraft, type Seen } from "./drafts";
import { type Inspection, inspect } from "./inspect";
import { liveVersionChanged, type Publication, type Published, publish } from "./publish";
import { type Actor, flowOf, lockCatalogue, requireOwner } from "./versions";

const maxLaterVersions = 10;

/** A version that was published after a draft began, so that the draft may lack its changes. */
export interface LaterVersion {
  version: number;
  publishedBy: string;
  note: string | null;
  /** The flow before this version. Absent if there was none when the draft began. */
  before?: Flow;
  after: Flow;
}

/** Without `replaces`, the caller has not seen what colleagues published since the draft began, and is refused if any did. */
export async function publishDraft(
  unit: UnitOfWork,
  actor: Actor,
  { id, revision, ...options }: Seen & Pick<Publication, "mapping" | "note" | "retire" | "replaces">,
): Promise<Published> {
  const { tx } = unit;
  const draft = await lockDraft(tx, actor, { id, revision });
  await lockCatalogue(tx);
  const unseen =
    options.replaces === undefined &&
    (await tx.processDefine.findFirst({
      where: { ...laterThan(draft), publishedBy: { not: actor.me.username } },
      orderBy: { version: "desc" },
    }));
  const content = await contentOf(tx, draft);
  if (unseen) {
    await requireOwner(tx, actor, draft.name);
    throw liveVersionChanged(actor, draft.name, unseen);
  }

  const authors = await authorsOf(tx, draft);
  const published = await publish(unit, actor, { ...options, content, name: draft.name, authors });
  await tx.processDesign.update({
    where: { id },
    data: { publishedVersion: published.version, publishedRevision: draft.revision, baseId: BigInt(published.id) },
  });
  return published;
}

/** What publishing the draft would do. `since` has the newest version first. */
export async function inspectDraft(
  unit: UnitOfWork,
  actor: Actor,
  seen: Seen,
): Promise<Inspection & { since: LaterVersion[] }> {
  const { tx } = unit;
  const draft = await draftById(tx, seen.id);
  expectRevision(actor, draft, seen);
  const inspection = await inspect(unit, actor, { content: await contentOf(tx, draft) }, await authorsOf(tx, draft));
  return { ...inspection, since: await laterVersions(tx, draft) };
}

/** If there are too many to list, the oldest one listed is compared with the draft's base, so that no change is missed. */
async function laterVersions(tx: Tx, draft: ProcessDesign): Promise<LaterVersion[]> {
  const orderBy = { version: "desc" } as const;
  const later = await tx.processDefine.findMany({ where: laterThan(draft), orderBy, take: maxLaterVersions });
  const base = await tx.processDefine.findFirst({
    where: { name: draft.name, id: { lte: draft.baseId ?? 0 } },
    orderBy,
  });
  return later.map(({ version, publishedBy, note, content }, index) => {
    const before = later[index + 1] ?? base;
    return { version, publishedBy, note, before: before ? flowOf(before) : undefined, after: flowOf({ content }) };
  });
}

/** Ids only grow, so this holds even after the base version has been removed. */
function laterThan({ name, baseId }: ProcessDesign): Prisma.ProcessDefineWhereInput {
  return { name, id: { gt: baseId ?? 0 } };
}

/** Whoever made the draft, and then all who saved it. */
async function authorsOf(tx: Tx, { id, createdBy }: ProcessDesign): Promise<string[]> {
  const saves = await tx.designSnapshot.groupBy({
    by: "savedBy",
    where: { designId: id },
    orderBy: { savedBy: "asc" },
  });
  return [createdBy, ...saves.map(({ savedBy }) => savedBy)];
}
