import { refusalsOf } from "../../core/refusal";

export const spreadsheetRefusals = {
  FILE_UNREADABLE: "invalid",
  ENCODING_NEEDED: "invalid",
  NO_HEADINGS: "invalid",
  FILE_HAS_FAULTS: "invalid",
  IMPORT_TOO_LARGE: "tooLarge",
} as const;

export const refusal = refusalsOf(spreadsheetRefusals);
