import { dequal } from "dequal";
import type { Mapping } from "../../../core/jeeflow";
import type { Tx } from "../../../db/client/database";
import type { DesignSnapshot, Prisma, ProcessDesign } from "../../../db/generated/client";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { audit } from "../../audit/audit";
import { type Published, publish } from "./publish";
import { refusal } from "./refusals";
import { type Actor, requireOwner } from "./versions";

export interface DraftChange {
  name?: string;
  title?: string;
  category?: string | null;
  content?: Prisma.InputJsonValue;
}

/** A draft, and the revision of it that the caller has seen. */
export interface Seen {
  id: number;
  revision?: number;
}

export async function createDraft(
  tx: Tx,
  actor: Actor,
  { content, ...labels }: DraftChange & { name: string; title: string },
): Promise<ProcessDesign> {
  const { username } = actor.me;
  const draft = await tx.processDesign.create({ data: { ...labels, createdBy: username, updatedBy: username } });
  if (content !== undefined) await keepSnapshot(tx, draft, content);
  return draft;
}

/** A save that changes nothing makes no revision, so it never puts a colleague's copy out of date. */
export async function changeDraft(
  tx: Tx,
  actor: Actor,
  seen: Required<Seen>,
  { content, ...labels }: DraftChange,
): Promise<ProcessDesign> {
  const draft = await lockDraft(tx, actor, seen);
  const contentChanged = content !== undefined && !dequal(content, (await snapshotOf(tx, draft.id))?.content);
  const { name = draft.name, title = draft.title, category = draft.category } = labels;
  if (!contentChanged && dequal(draft, { ...draft, name, title, category })) return draft;

  const changed = await tx.processDesign.update({
    where: { id: draft.id },
    data: { ...labels, revision: { increment: 1 }, updatedBy: actor.me.username, updatedAt: new Date() },
  });
  if (contentChanged) await keepSnapshot(tx, changed, content);
  return changed;
}

export async function publishDraft(
  unit: UnitOfWork,
  actor: Actor,
  { mapping, note, retire, ...seen }: Seen & { mapping?: Mapping; note?: string; retire?: "newest" },
): Promise<Published> {
  const { tx } = unit;
  const draft = await lockDraft(tx, actor, seen);
  const { id, name, revision } = draft;
  const published = await publish(unit, actor, { content: await contentOf(tx, draft), mapping, note, name, retire });
  const data = { publishedVersion: published.version, publishedRevision: revision };
  await tx.processDesign.update({ where: { id }, data });
  return published;
}

/** The versions that were published from it stay. */
export async function removeDraft(tx: Tx, actor: Actor, seen: Seen): Promise<void> {
  const { id, name } = await lockDraft(tx, actor, seen);
  await tx.processDesign.delete({ where: { id } });
  await audit(tx, { actor: actor.me.username, action: "processDesign.remove", subject: `flow:${name}` });
}

export async function draftById(tx: Tx, id: number): Promise<ProcessDesign> {
  const draft = await tx.processDesign.findUnique({ where: { id } });
  if (!draft) throw refusal("DRAFT_NOT_FOUND", `There is no draft ${id}.`);
  return draft;
}

export async function contentOf(tx: Tx, { id, name }: ProcessDesign): Promise<unknown> {
  const snapshot = await snapshotOf(tx, id);
  if (!snapshot) throw refusal("DRAFT_EMPTY", `The draft "${name}" has no flow in it yet.`);
  return snapshot.content;
}

/** The content as it stood at a revision, by default the newest. */
export function snapshotOf(tx: Tx, designId: number, revision?: number): Promise<DesignSnapshot | null> {
  return tx.designSnapshot.findFirst({
    where: { designId, revision: { lte: revision } },
    orderBy: { revision: "desc" },
  });
}

/** Designers share drafts, but a draft of a published flow belongs to its author and that flow's owners. */
async function lockDraft(tx: Tx, actor: Actor, seen: Seen): Promise<ProcessDesign> {
  await tx.$executeRaw`SELECT FROM process_design WHERE id = ${seen.id} FOR UPDATE`;
  const draft = await draftById(tx, seen.id);
  if (draft.createdBy !== actor.me.username) await requireOwner(tx, actor, draft.name);

  const { revision, updatedBy } = draft;
  if (seen.revision !== undefined && seen.revision !== revision) {
    const who = actor.directory.person(updatedBy)?.name ?? updatedBy;
    const message = `${who} saved this draft after you opened it. Load revision ${revision} first.`;
    throw refusal("DRAFT_CHANGED", message, { revision, updatedBy });
  }
  return draft;
}

async function keepSnapshot(tx: Tx, draft: ProcessDesign, content: Prisma.InputJsonValue): Promise<void> {
  const { id: designId, revision, updatedBy: savedBy } = draft;
  await tx.designSnapshot.createMany({ data: { designId, revision, content, savedBy } });
}
