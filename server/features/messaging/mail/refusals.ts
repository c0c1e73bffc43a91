import { refusalsOf } from "../../../core/refusal";

export const mailRefusals = { MAIL_OFF: "conflict", NO_MAIL_ADDRESS: "conflict" } as const;

export const refusal = refusalsOf(mailRefusals);
