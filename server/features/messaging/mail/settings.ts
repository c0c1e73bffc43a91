import { z } from "zod";
import { name } from "../../../core/definition/primitives";
import { locales } from "../../../core/locale";
import type { Tx } from "../../../db/client/database";
import { hurryConnection } from "../../../runtime/jobs/queue";
import { seal } from "../../../runtime/seal";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { mailLine } from "../notices/mail-job";

export const mailSchema = z.strictObject({
  host: z.union([z.hostname(), z.ipv6()], "Give a host name or an IP address"),
  port: z.int().min(1).max(65_535),
  /** `starttls` insists on the upgrade, and `tls` is encrypted from the first byte. */
  security: z.enum(["starttls", "tls", "none"]).default("starttls"),
  user: name.nullable().default(null),
  /** Left out, it stays as it is, unless the server or the way to it changes. */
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

export async function saveMailSettings(
  { tx, runtime }: UnitOfWork,
  { password, ...settings }: MailInput,
): Promise<void> {
  const { host, port, security, user } = settings;
  // A password was entrusted to one server, and is always written with it.
  const same = await tx.mailServer.findFirst({ where: { host, port, security, user } });
  const sealedPassword = password ? seal(runtime.secret, password) : (same?.sealedPassword ?? null);
  const data = { ...settings, sealedPassword, triedAt: null, problem: null };
  await tx.mailServer.upsert({ where: { id: 1 }, create: data, update: data });
  await hurryConnection(tx, mailLine.name);
}
