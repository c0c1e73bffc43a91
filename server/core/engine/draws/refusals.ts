import { Refusal, refusalsOf } from "../../refusal";

export const drawRefusals = {
  INVALID_DRAW: "invalid",
  DRAW_NOT_ALLOWED: "forbidden",
  BALANCE_EXCEEDED: "conflict",
} as const;

export const drawRefusal = refusalsOf(drawRefusals);

export function isDrawRefusal(error: unknown): boolean {
  return error instanceof Refusal && Object.hasOwn(drawRefusals, error.reason);
}
