import { refusalsOf } from "../../../core/refusal";

export const eventRefusals = {
  WEBHOOK_NOT_FOUND: "notFound",
  WEBHOOK_DISABLED: "conflict",
  DELIVERY_NOT_FOUND: "notFound",
  TOO_MANY_WEBHOOKS: "conflict",
} as const;

export const refusal = refusalsOf(eventRefusals);
