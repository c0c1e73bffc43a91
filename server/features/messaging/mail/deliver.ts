import { createTransport } from "nodemailer";
import type { Locale } from "../../../core/locale";
import type { MailServer } from "../../../db/generated/client";
import { actionsAt } from "../../../db/store/history";
import { backoffMs } from "../../../runtime/jobs/backoff";
import { type Job, type JobResult, requestOf } from "../../../runtime/jobs/handler";
import type { ConcurrencyLimit } from "../../../runtime/jobs/queue";
import { unseal } from "../../../runtime/seal";
import { currentDirectory } from "../../../runtime/transaction/current-directory";
import { readOutlines } from "../../../runtime/transaction/requests";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { transact, type UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { preferencesOf } from "../../people/preferences";
import type { MailJob } from "../notices/mail-job";
import { mailQueue } from "../notices/mail-job";
import { isHardBounce, type SmtpError } from "./bounce";
import { type MailContent, mailContentOf, testMailContent } from "./content";
import { layOut, type MailBody } from "./layout";

/** A minute, doubling up to an hour: about two days in all. */
const retry = { firstDelayMs: 60_000, maxDelayMs: 3_600_000, attempts: 70 };
const timeoutMs = 30_000;

interface Mail extends MailBody {
  server: MailServer;
  to: { name: string; address: string };
}

/** Sends a mail at least once. A retry has the same Message-ID, so mail clients can recognise the duplicate. */
export async function deliverMail(runtime: Runtime, job: Job): Promise<JobResult | undefined> {
  const mail = await transact(runtime, (unit) => compose(unit, job), { readOnly: true });
  if (!mail) return undefined;

  const error = await send(runtime, job, mail).catch((error: SmtpError) => error);
  const problem = error?.message.replace(/\p{Cc}+/gu, " ").slice(0, 500) ?? null;
  const again = error && !isHardBounce(error) && job.instanceId !== null && job.attempt < retry.attempts;
  if (error)
    runtime.log.warn({ job: `${job.id}`, problem }, again ? "A mail will be tried again" : "A mail was given up");
  return {
    save: ({ tx, now }) => tx.mailServer.updateMany({ data: { triedAt: new Date(now), problem } }),
    retry: again ? { inMs: backoffMs(retry, job.attempt) } : undefined,
  };
}

async function compose(unit: UnitOfWork, job: Job): Promise<Mail | undefined> {
  const { username, about } = job.payload as MailJob;
  const server = await unit.tx.mailServer.findFirst();
  const directory = await currentDirectory(unit);
  const reader = directory.person(username);
  if (!server || !reader?.active || !reader.email) return undefined;

  const { locale, timeZone, notByMail } = await preferencesOf(unit.tx, username);
  const reading = { locale: locale ?? (server.locale as Locale), timeZone: timeZone ?? directory.calendar.timeZone };

  let content: MailContent | undefined = testMailContent(reading);
  if (about) {
    const [request] = await readOutlines(unit, [requestOf(job)]);
    const [action] = (await actionsAt(unit.tx, [{ instanceId: requestOf(job), seq: about.seq }])).values();
    const wanted = about.notices.filter(({ kind }) => !notByMail.includes(kind));
    content = request && action && mailContentOf(request, action, wanted, reader, reading);
  }
  const to = { name: reader.name, address: reader.email };
  return content && { server, to, ...layOut(content, reading.locale, server.siteUrl) };
}

async function send({ secret }: Runtime, job: Job, { server, ...mail }: Mail): Promise<undefined> {
  const { host, port, security, user, sealedPassword, from } = server;
  const transport = createTransport({
    host,
    port,
    secure: security === "tls",
    requireTLS: security === "starttls",
    ignoreTLS: security === "none",
    auth: user && sealedPassword ? { user, pass: unseal(secret, sealedPassword) } : undefined,
    connectionTimeout: timeoutMs,
    socketTimeout: timeoutMs,
  });
  await transport.sendMail({
    ...mail,
    from: { name: "Assent", address: from },
    messageId: `<${job.id}.${job.installation}@${from.split("@")[1]}>`,
    headers: { "Auto-Submitted": "auto-generated" },
  });
}

export const mailLimit: ConcurrencyLimit = `SELECT '${mailQueue.name}', ${mailQueue.concurrency}, NULL`;
