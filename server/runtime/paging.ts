import { z } from "zod";
import { requestId } from "./ids";

export interface Page<Item> {
  items: Item[];
  total: number;
  nextCursor: string | null;
}

/**
 * A row's position in a list ordered by time. Unlike an offset, it is not shifted by rows that are added or removed.
 */
export interface ListPosition {
  at: Date;
  instanceId: bigint;
  number: number;
}

export interface Window {
  limit: number;
  cursor?: ListPosition;
  offset?: number;
}

export const forward = {
  limit: z.int().min(1).max(200).default(50),
  /** tRPC's infinite queries send it. */
  direction: z.literal("forward", "A list only pages forward").optional(),
};

export const byId = { ...forward, cursor: requestId.nullish() };

export const byPlace = {
  ...forward,
  cursor: z
    .string()
    .regex(/^\d{1,14}_\d{1,18}_\d{1,9}$/, "Send the nextCursor of the page before")
    .nullish()
    .transform((cursor): ListPosition | undefined => {
      if (!cursor) return undefined;
      const [at = "", instanceId = "", number] = cursor.split("_");
      return { at: new Date(Number(at)), instanceId: BigInt(instanceId), number: Number(number) };
    }),
};

export function cursorAt({ at, instanceId, number }: ListPosition): string {
  return `${at.getTime()}_${instanceId}_${number}`;
}

/** Cuts `rows` to one page. Fetch one row more than `limit`: the extra row shows that there is a next page. */
export function cut<Row>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => string,
): { rows: Row[]; nextCursor: string | null } {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), nextCursor: last ? cursorOf(last) : null };
}
