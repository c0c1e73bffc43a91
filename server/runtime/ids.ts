import { z } from "zod";

/** Eighteen digits always fit PostgreSQL's bigint, and nine its integer. */
export const requestId = z.string().regex(/^[1-9]\d{0,17}$/, 'A request\'s id is a number in a string, such as "12"');

/** The id of a task, an incident or a call. It names its request, so that an action can lock that with no join. */
export const partId = z
  .string()
  .regex(/^[1-9]\d{0,17}-[1-9]\d{0,8}$/, 'This id is two numbers with a dash between, such as "12-3"')
  .transform((id): Part => {
    const dash = id.indexOf("-");
    return { request: id.slice(0, dash), number: Number(id.slice(dash + 1)) };
  });

export interface Part {
  request: string;
  number: number;
}

export function idOf(request: string | bigint, number: number): string {
  return `${request}-${number}`;
}

/** An event's id includes its time, because an action's number is given out again if a restore loses the action. */
export function eventIdOf(request: string, action: number, index: number, atMs: number): string {
  return `${request}-${action}-${index}-${atMs.toString(36)}`;
}
