import { z } from "zod";
import type { Values } from "../../../core/definition/primitives";
import type { Tx } from "../../../db/client/database";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { startableVersion } from "../catalogue/start-form";
import type { Actor } from "../catalogue/versions";
import { refusal } from "./refusals";

const most = { drafts: 100, characters: 500_000 };

/** The browser makes it up, so that a first save whose reply is lost leaves one draft, not two. */
export const draftId = z.string().regex(/^[\w-]{1,64}$/, "A draft's id is 1 to 64 letters, digits or dashes");

export interface DraftContent {
  form: Values;
  picks: Record<string, string[]>;
  copyTo: string[];
}

export interface Draft extends DraftContent {
  id: string;
  flow: string;
}

export async function saveDraft(unit: UnitOfWork, actor: Actor, { id, flow: name, ...rest }: Draft): Promise<void> {
  const { tx, now } = unit;
  const { username } = actor.me;
  const flow = (await startableVersion(unit, actor, name)).graph.flow.name;
  const content = JSON.stringify(rest);
  if (content.length > most.characters) {
    throw refusal("REQUEST_DRAFT_TOO_LARGE", `A draft holds at most ${most.characters} characters.`);
  }
  if ((await tx.requestDraft.count({ where: { username, id: { not: id } } })) >= most.drafts) {
    throw refusal("TOO_MANY_DRAFTS", `You have ${most.drafts} drafts already. Discard some first.`);
  }
  const data = { flow, content, savedAt: new Date(now) };
  await tx.requestDraft.upsert({
    where: { username_id: { username, id } },
    create: { username, id, ...data },
    update: data,
  });
}

export async function readDraft(tx: Tx, username: string, id: string): Promise<Draft> {
  const draft = await tx.requestDraft.findUnique({ where: { username_id: { username, id } } });
  if (!draft) throw refusal("REQUEST_DRAFT_NOT_FOUND", "You have no such draft. It was submitted or discarded.");
  return { id, flow: draft.flow, ...(JSON.parse(draft.content) as DraftContent) };
}

export async function listDrafts(tx: Tx, username: string): Promise<{ id: string; flow: string; savedAt: string }[]> {
  const drafts = await tx.requestDraft.findMany({
    where: { username },
    select: { id: true, flow: true, savedAt: true },
    orderBy: { savedAt: "desc" },
  });
  return drafts.map((draft) => ({ ...draft, savedAt: draft.savedAt.toISOString() }));
}

export async function discardDraft(tx: Tx, username: string, id: string): Promise<void> {
  await tx.requestDraft.deleteMany({ where: { username, id } });
}
