import { refusalsOf } from "../../../core/refusal";

export const businessTableRefusals = {
  BUSINESS_TABLE_UNFIT: "conflict",
  BUSINESS_TABLE_REFUSED: "unprocessable",
} as const;

export const refusal = refusalsOf(businessTableRefusals);
