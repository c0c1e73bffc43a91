import { refusalsOf } from "../../../core/refusal";

export const sourceRefusals = {
  NO_REFRESH: "conflict",
  SOURCE_FAILED: "unavailable",
  CONNECTION_NOT_USABLE: "forbidden",
} as const;

export const refusal = refusalsOf(sourceRefusals);
