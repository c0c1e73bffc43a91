import type { Notice } from "../../../core/notice-kinds";
import type { JobChange } from "../../../db/store/job-change";

/**
 * All mail jobs share one concurrency limit, so that a slow mail server cannot fill the worker. The leading space keeps
 * the name apart from every real connection's.
 */
export const mailQueue = { name: " mail", concurrency: 5 };

/** A mail job holds no text: the mail is written when it is sent. With no `about`, it is a test of the settings. */
export interface MailJob {
  username: string;
  about?: { seq: number; notices: Notice[] };
}

export function mailJob(payload: MailJob, instanceId?: string): JobChange {
  return { type: "add", kind: "mail", connection: mailQueue.name, instanceId, payload };
}
