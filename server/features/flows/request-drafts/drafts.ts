import { z } from "zod";
import type { Values } from "../../../core/definition/primitives";
import { skipAhead } from "../../../core/skip-ahead";
import type { Tx } from "../../../db/client/database";
import type { RequestDraft } from "../../../db/generated/client";
import { readRequest } from "../../../runtime/actions/access";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { startableVersion } from "../catalogue/start-form";
import type { Actor } from "../catalogue/versions";
import { refusal } from "./refusals";

const most = { drafts: 100, edits: 1_000, characters: 500_000 };

/** The browser generates the id, so that retrying a first save whose reply was lost does not make a second draft. */
export const draftId = z.string().regex(/^[\w-]{1,64}$/, "A draft's id is 1 to 64 letters, digits or dashes");

export interface DraftContent {
  form: Values;
  picks: Record<string, string[]>;
  copyTo: string[];
}

export interface Draft extends DraftContent {
  id: string;
  flow: string;
  revision: number;
}

/** The draft revision that its writer last saw: 0 if it was never saved. Without one, no conflict is checked for. */
interface Seen {
  id: string;
  revision?: number;
}

interface Saving extends Seen, DraftContent {
  flow: string;
  /** Makes it a draft of edits to this request's form, instead of a new request. */
  request?: string;
}

/** Saves a draft, and gives its new revision. */
export async function saveDraft(unit: UnitOfWork, actor: Actor, saving: Saving): Promise<number> {
  const { tx, now } = unit;
  const { username } = actor.me;
  const { id, request, form, picks, copyTo } = saving;
  const { graph } = request
    ? (await readRequest(unit, request, actor.me)).request.definition
    : await startableVersion(unit, actor, saving.flow);
  const content = JSON.stringify({ form, picks, copyTo });
  if (content.length > most.characters) {
    throw refusal("REQUEST_DRAFT_TOO_LARGE", `A draft holds at most ${most.characters} characters.`);
  }

  const stored = await lockDraft(tx, username, id);
  if (stored && saving.revision !== undefined) {
    // The same content again is a retry after a lost reply, and overwrites nothing.
    if (stored.content === content) return stored.revision;
    expectCurrent(stored, saving);
  }
  const limit = request ? most.edits : most.drafts;
  const others = { username, id: { not: id }, submittedAs: null, editsTo: request ? { not: null } : null };
  if ((await tx.requestDraft.count({ where: others })) >= limit) {
    throw refusal("TOO_MANY_DRAFTS", `You have ${limit} drafts already. Discard some first.`);
  }

  const last = stored?.revision ?? saving.revision;
  const revision = last ? skipAhead(last, Math.random()) : 1;
  const editsTo = request ? BigInt(request) : null;
  const flow = graph.flow.name;
  await write(tx, { username, id, flow, content, savedAt: new Date(now), revision, editsTo, submittedAs: null });
  return revision;
}

/** Runs `start` unless the draft has been submitted already, or has changed since it was `seen`. */
export async function submitDraft<Started extends { id: string }>(
  { tx, now }: UnitOfWork,
  { username, flow, ...seen }: Seen & { username: string; flow: string },
  start: () => Promise<Started>,
): Promise<Started> {
  const stored = await lockDraft(tx, username, seen.id);
  if (stored) expectCurrent(stored, seen);
  const request = await start();
  const emptied = { content: "", savedAt: new Date(now), revision: stored?.revision ?? 0, editsTo: null };
  await write(tx, { username, id: seen.id, flow, ...emptied, submittedAs: BigInt(request.id) });
  return request;
}

export async function readDraft(tx: Tx, username: string, id: string): Promise<Draft> {
  const draft = await tx.requestDraft.findFirst({ where: { username, id, submittedAs: null } });
  if (!draft) throw refusal("REQUEST_DRAFT_NOT_FOUND", "You have no such draft. It was submitted or discarded.");
  return { id, flow: draft.flow, revision: draft.revision, ...(JSON.parse(draft.content) as DraftContent) };
}

export async function discardDraft(tx: Tx, username: string, id: string): Promise<void> {
  await tx.requestDraft.deleteMany({ where: { username, id, submittedAs: null } });
}

/** Deletes edits to requests that have ended, and the record of submitted drafts whose request was removed. */
export async function forgetSpentDrafts({ tx }: UnitOfWork): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM request_draft d WHERE coalesce(edits_to, submitted_as) IS NOT NULL AND NOT EXISTS (
      SELECT FROM process_instance i
      WHERE i.id = coalesce(d.edits_to, d.submitted_as) AND (d.edits_to IS NULL OR i.ended_at IS NULL))`;
}

/** Two tabs may race over a draft that has no row yet, so the lock is on its writer's name and not on the row. */
async function lockDraft(tx: Tx, username: string, id: string): Promise<RequestDraft | null> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`request drafts of ${username}`}, 0))`;
  return tx.requestDraft.findUnique({ where: { username_id: { username, id } } });
}

function expectCurrent({ submittedAs, revision }: RequestDraft, seen: Seen): void {
  if (submittedAs !== null) {
    const request = `${submittedAs}`;
    throw refusal("REQUEST_DRAFT_SUBMITTED", `This draft was submitted already, as request ${request}.`, { request });
  }
  if (seen.revision !== undefined && seen.revision !== revision) {
    throw refusal("REQUEST_DRAFT_CHANGED", `The draft is at revision ${revision}, not ${seen.revision}.`, { revision });
  }
}

async function write(tx: Tx, draft: RequestDraft): Promise<void> {
  const { username, id } = draft;
  await tx.requestDraft.upsert({ where: { username_id: { username, id } }, create: draft, update: draft });
}
