import type { Notice } from "../../../core/notice-kinds";
import type { JobChange } from "../../../db/store/job-change";

/** Mail shares one line, so that a slow mail server cannot take up the worker. No connection can have this name. */
export const mailLine = { name: " mail", concurrency: 5 };

/** It holds no text: the mail is written when it is sent. With no `about`, it is a test of the settings. */
export interface MailJob {
  username: string;
  about?: { seq: number; notices: Notice[] };
}

export function mailJob(payload: MailJob, instanceId?: string): JobChange {
  return { type: "add", kind: "mail", connection: mailLine.name, instanceId, payload };
}
