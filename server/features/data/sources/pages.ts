import { setTimeout as sleep } from "node:timers/promises";
import { filledPath } from "../../../core/definition/address";
import { foldKey, tableLimits } from "../../../core/definition/data-table";
import { isBlank } from "../../../core/definition/plain-json";
import type { Json, Values } from "../../../core/definition/primitives";
import { valueAt } from "../../../core/definition/reply-path";
import type { Paging, Refresh } from "../../../core/definition/table-source";
import type { TransportReply } from "../../services/transports/transport";
import { outputOf, recordsIn, SourceFailure } from "./records";

export interface Listing {
  records: Values[];
  /** False if rows may be missing: the list changed between two pages, or was shorter than its own total. */
  isWhole: boolean;
}

export interface ListService {
  baseUrl: string;
  /** Where a record has its key. */
  keyAt: string;
  get(path: string): Promise<TransportReply>;
}

const attemptsPerPage = 3;
const longestWaitMs = 60_000;

/** Reads every page of a service's list. It throws a `SourceFailure` if one cannot be read. */
export async function readList({ path, at, paging, total }: Refresh, service: ListService): Promise<Listing> {
  const byKey = new Map<string, Values>();
  const [asked, totals] = [new Set<string>(), new Set<number>()];
  let [count, size] = [0, 0];
  let next: string | undefined = paging?.type === "page" ? withParam(path, paging.param, paging.first) : path;

  while (next !== undefined) {
    if (asked.has(next)) throw new SourceFailure("PAGES_REPEAT");
    asked.add(next);
    const reply = await patiently(service, next);
    const records = recordsIn(reply, at);
    const known = byKey.size;
    for (const record of records) {
      const key = foldKey(valueAt(record, service.keyAt));
      // A record with no key is kept too, so that it is reported.
      byKey.set(key || `\n${byKey.size}`, record);
    }
    // A service that ignores the parameter gives its first page again and again.
    if (records.length > 0 && byKey.size === known) throw new SourceFailure("PAGES_REPEAT");
    count += records.length;
    size += JSON.stringify(records).length;
    if (Math.max(count, asked.size) > tableLimits.rows || size > 2 * tableLimits.size) {
      throw new SourceFailure("TOO_MANY_ROWS");
    }

    const stated = total === undefined ? undefined : Number(valueAt(outputOf(reply), total) ?? Number.NaN);
    if (stated !== undefined && (records.length > 0 || asked.size === 1)) totals.add(stated);
    if (!paging || (stated !== undefined && count >= stated)) break;
    const isEmpty = records.length === 0;
    next = pageAfter(paging, { path, current: next, pages: asked.size, count, isEmpty, reply }, service.baseUrl);
  }
  return { records: [...byKey.values()], isWhole: count === byKey.size && [...totals].every((each) => each === count) };
}

interface Position {
  /** The list's own path, and that of the page which has just been read. */
  path: string;
  current: string;
  pages: number;
  count: number;
  isEmpty: boolean;
  reply: TransportReply;
}

/** A short page is not taken for the last, since services cut pages short as they like. */
function pageAfter(paging: Paging, position: Position, baseUrl: string): string | undefined {
  const { path, current, pages, count, isEmpty, reply } = position;
  if (paging.type === "page") return isEmpty ? undefined : withParam(path, paging.param, paging.first + pages);
  if (paging.type === "offset") return isEmpty ? undefined : withParam(path, paging.param, count);

  const next = paging.next === undefined ? linkIn(reply) : valueAt(outputOf(reply), paging.next);
  if (next === undefined || next === false || isBlank(next)) return undefined;
  if (typeof next === "object") throw new SourceFailure("BAD_LINK");
  return paging.type === "cursor" ? withParam(path, paging.param, next) : belowBase(`${next}`, current, baseUrl);
}

function withParam(path: string, param: string, value: Json): string {
  return filledPath(path, { query: { [param]: value } });
}

function linkIn({ headers }: TransportReply): string | undefined {
  const links = (headers?.link ?? "").matchAll(/<([^>]*)>([^<]*)/g);
  return [...links].find(([, , parameters = ""]) =>
    /;\s*rel\s*=\s*("(?:[^"]* )?next[ "]|next\b)/i.test(parameters),
  )?.[1];
}

/** The connection's credentials go with every page, so a link that leads anywhere else is not followed. */
function belowBase(link: string, current: string, baseUrl: string): string {
  const base = new URL(baseUrl).href.replace(/\/$/, "");
  const { href = "" } = URL.canParse(link, base + current) ? new URL(link, base + current) : {};
  if (!href.startsWith(`${base}/`)) throw new SourceFailure("BAD_LINK");
  return href.slice(base.length).replace(/#.*/, "");
}

/** Tries a page again if the service is busy, so that one hiccup does not waste a long read. */
async function patiently(service: ListService, path: string): Promise<TransportReply> {
  for (let attempt = 1; ; attempt++) {
    const reply = await service.get(path);
    if ((reply.outcome !== "unsent" && reply.outcome !== "unknown") || reply.blocked) return reply;
    const waitMs = reply.retryAfterMs ?? 200 * attempt;
    if (attempt === attemptsPerPage || waitMs > longestWaitMs) return reply;
    await sleep(waitMs, undefined, { ref: false });
  }
}
