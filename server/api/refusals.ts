import { type Refusal, refusalsOf } from "../core/refusal";

export const processRefusals = {
  BODY_TOO_LARGE: "tooLarge",
  BODY_UNREADABLE: "invalid",
  OVERLOADED: "unavailable",
} as const;

export const refusal = refusalsOf(processRefusals);

export function overloaded(message = "Assent has too much to do. Try again."): Refusal {
  return refusal("OVERLOADED", message);
}
