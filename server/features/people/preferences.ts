import { z } from "zod";
import { type Locale, locales } from "../../core/locale";
import { noticeKinds } from "../../core/notice-kinds";
import type { Tx } from "../../db/client/database";
import { timeZone } from "./directory/calendar";

const kinds = z.array(z.enum(noticeKinds)).max(noticeKinds.length);

export const preferencesSchema = z.strictObject({
  /** With none, screens follow the browser, and mail the administrator's choice. */
  locale: z.enum(locales).nullable(),
  /** With none, screens follow the device, and mail the working calendar. */
  timeZone: timeZone.nullable(),
  notInApp: kinds,
  notByMail: kinds,
});

export type Preferences = z.infer<typeof preferencesSchema>;

/** How to word things for a reader. */
export interface Reading {
  locale: Locale;
  /** Default: the working calendar's. */
  timeZone?: string;
}

export const reading = { locale: z.enum(locales).default("en"), timeZone: timeZone.optional() };

export async function preferencesOf(tx: Tx, username: string): Promise<Preferences> {
  const saved = await tx.preference.findUnique({ where: { username }, omit: { username: true } });
  return (saved as Preferences | null) ?? { locale: null, timeZone: null, notInApp: [], notByMail: [] };
}
