import { refusalsOf } from "../../../core/refusal";

export const tableRefusals = {
  TABLE_NOT_FOUND: "notFound",
  ROW_NOT_FOUND: "notFound",
  NOT_TABLE_OWNER: "forbidden",
  INVALID_ROWS: "invalid",
  TABLE_TOO_LARGE: "tooLarge",
  TABLE_NAME_TAKEN: "conflict",
  TABLE_IN_USE: "conflict",
  TABLE_CHANGED: "conflict",
  ROWS_CHANGED_MEANWHILE: "conflict",
  TABLE_KEY_FIXED: "conflict",
  ROWS_DO_NOT_FIT: "conflict",
} as const;

export const refusal = refusalsOf(tableRefusals);
