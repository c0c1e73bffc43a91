import { z } from "zod";
import { name } from "../../../core/definition/primitives";
import { locales } from "../../../core/locale";
import type { Tx } from "../../../db/client/database";
import type { MailServer } from "../../../db/generated/client";
import { type Edit, mergeEdit } from "../../../runtime/edits";
import { hurryConnection } from "../../../runtime/jobs/queue";
import { seal } from "../../../runtime/seal";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { mailQueue } from "../notices/mail-job";
import { refusal } from "./refusals";

export const mailSchema = z.strictObject({
  host: z.union([z.hostname(), z.ipv6()], "Give a host name or an IP address"),
  port: z.int().min(1).max(65_535),
  /** `starttls` insists on the upgrade, and `tls` is encrypted from the first byte. */
  security: z.enum(["starttls", "tls", "none"]).default("starttls"),
  user: name.nullable().default(null),
  /** Left out, it stays as it is. It must be given again for another host or user, or to switch encryption off. */
  password: z.string().min(1).max(1_000).optional(),
  from: z.email({ pattern: z.regexes.html5Email }).max(254),
  /** Where links in mail lead. */
  siteUrl: z.url({ protocol: /^https?$/ }).max(2_000),
  locale: z.enum(locales).default("en"),
});

type MailInput = z.infer<typeof mailSchema>;

export interface MailSettings extends Omit<MailInput, "password"> {
  hasPassword: boolean;
  triedAt: string | null;
  problem: string | null;
  /** Mails that are not sent yet. */
  waiting: number;
}

export async function mailSettings(tx: Tx): Promise<MailSettings | null> {
  const server = await tx.mailServer.findFirst({ omit: { id: true } });
  if (!server) return null;
  const { sealedPassword, triedAt, ...settings } = server;
  return {
    ...(settings as MailInput & Pick<MailSettings, "problem">),
    hasPassword: sealedPassword !== null,
    triedAt: triedAt?.toISOString() ?? null,
    waiting: await tx.job.count({ where: { kind: "mail" } }),
  };
}

/** Gives the settings as they now are, less the password. */
export async function saveMailSettings(
  { tx, runtime }: UnitOfWork,
  edit: MailInput & Edit,
): Promise<Omit<MailInput, "password">> {
  await tx.$executeRaw`LOCK TABLE mail_server IN SHARE ROW EXCLUSIVE MODE`;
  const old = await tx.mailServer.findFirst();
  const { password, ...settings } = mergeEdit(edit, await mailSettings(tx));
  const sealedPassword = password ? seal(runtime.secret, password) : keptPassword(old, settings);
  const data = { ...settings, sealedPassword, triedAt: null, problem: null };
  await tx.mailServer.upsert({ where: { id: 1 }, create: data, update: data });
  await hurryConnection(tx, mailQueue.name);
  return settings;
}

/** Nobody may learn a stored password by pointing Assent at a server of their own, or by having it sent unencrypted. */
function keptPassword(old: MailServer | null, { host, user, security }: Omit<MailInput, "password">): string | null {
  if (!old?.sealedPassword || !user) return null;
  const isExposed = security === "none" && old.security !== "none";
  if (old.host === host && old.user === user && !isExposed) return old.sealedPassword;
  throw refusal("MAIL_PASSWORD_NEEDED", "Give the password again for another host or user, or for no encryption.");
}
