import { z } from "zod";
import type { Era } from "../../../db/store/feed-position";

/** A row of history, in the feed's order. */
export interface FeedPlace {
  position: bigint;
  instanceId: bigint;
  seq: number;
}

/** A place, and then the tags of its era and of some before it: `<position>_<request>_<action>_<tag>_<tag>…`. */
export const cursorSchema = z
  .string()
  .regex(/^\d{1,18}_\d{1,18}_\d{1,9}(_[\da-f]{1,8}){0,40}$/, "Send the cursor of the last reply");

export function before(position: bigint): FeedPlace {
  return { position, instanceId: 0n, seq: 0 };
}

/**
 * Makes a cursor. It names the five latest eras up to the position, and then those 8, 16, 32… back, so that it stays
 * short.
 */
export function cursorAt({ position, instanceId, seq }: FeedPlace, eras: Era[]): string {
  const newestFirst = eras.filter(({ shift }) => shift <= position).reverse();
  const named = newestFirst.filter((_, age) => age < 4 || Number.isInteger(Math.log2(age)));
  return [position, instanceId, seq, ...named.map(({ tag }) => tag)].join("_");
}

/**
 * The position from which to continue, or undefined if nothing can follow yet. A cursor may point into history that the
 * database has lost. Say it was made at 900 in era A, and a failover ended A at 700 and began B: reading continues
 * where B begins. If its own era is lost too, reading continues after the latest era that both know. That may repeat
 * events, but skips none.
 */
export function placeOf(cursor: string, eras: Era[]): FeedPlace | undefined {
  const [position = "", instanceId = "", seq, own = "0", ...earlier] = cursor.split("_");
  const index = eras.findLastIndex(({ tag }) => tag === own || earlier.includes(tag));
  const [era, next] = [eras[index], eras[index + 1]];
  if (!era) return before(0n);

  const place = { position: BigInt(position), instanceId: BigInt(instanceId), seq: Number(seq) };
  const end = era.horizon ?? (next && next.shift - 1n);
  if (era.tag === own && (end === undefined || place.position <= end)) return place;
  // The cursor is ahead of the current era. This happens when a virtual machine is rolled back with its memory, which
  // PostgreSQL cannot notice. Read the era again from its start.
  if (era.horizon !== null) return before(era.shift);
  return next && before(next.shift);
}
