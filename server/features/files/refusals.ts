import { refusalsOf } from "../../core/refusal";

export const attachmentRefusals = {
  ATTACHMENT_NOT_FOUND: "notFound",
  BAD_UPLOAD: "invalid",
  FILE_TOO_LARGE: "tooLarge",
  TOO_MANY_UPLOADS: "tooOften",
} as const;

export const refusal = refusalsOf(attachmentRefusals);
