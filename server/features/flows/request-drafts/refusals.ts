import { refusalsOf } from "../../../core/refusal";

export const personalRefusals = {
  REQUEST_DRAFT_NOT_FOUND: "notFound",
  REQUEST_DRAFT_CHANGED: "conflict",
  REQUEST_DRAFT_SUBMITTED: "conflict",
  REQUEST_DRAFT_TOO_LARGE: "tooLarge",
  TOO_MANY_DRAFTS: "conflict",
} as const;

export const refusal = refusalsOf(personalRefusals);
