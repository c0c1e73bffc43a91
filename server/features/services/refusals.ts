import { refusalsOf } from "../../core/refusal";

export const serviceRefusals = {
  CONNECTION_NOT_FOUND: "notFound",
  CONNECTION_IN_USE: "conflict",
  CONNECTION_NAME_TAKEN: "conflict",
  CONNECTION_HEADERS_NEEDED: "invalid",
  CONNECTION_SECRET_NEEDED: "invalid",
  CONNECTION_RIGHT_IN_USE: "conflict",
  BAD_REPLY_TOKEN: "unauthenticated",
  OUTPUT_TOO_LARGE: "tooLarge",
} as const;

export const refusal = refusalsOf(serviceRefusals);
