import { refusalsOf } from "../../../core/refusal";

export const viewRefusals = {
  VIEW_NOT_FOUND: "notFound",
  NOT_VIEW_OWNER: "forbidden",
  TOO_MANY_VIEWS: "conflict",
} as const;

export const refusal = refusalsOf(viewRefusals);
