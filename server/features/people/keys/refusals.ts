import { refusalsOf } from "../../../core/refusal";

export const authRefusals = {
  UNKNOWN_KEY: "unauthenticated",
  OTHER_PERSON_SIGNED_IN: "unauthenticated",
  CANNOT_ACT_AS: "forbidden",
  CROSS_SITE: "forbidden",
  SCOPE_MISSING: "forbidden",
  INVALID_KEY: "invalid",
  KEY_NOT_FOUND: "notFound",
  TOO_MANY_KEYS: "conflict",
} as const;

export const refusal = refusalsOf(authRefusals);
