import { refusalsOf } from "../refusal";

export const authRefusals = {
  UNKNOWN_KEY: "unauthenticated",
  CANNOT_ACT_AS: "forbidden",
  CROSS_SITE: "forbidden",
} as const;

export const refusal = refusalsOf(authRefusals);
