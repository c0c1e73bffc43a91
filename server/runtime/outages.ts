import type { Refusal } from "../refusal";
import { TransactionOver } from "../store/database";
import { refusal } from "./refusals";

export function outageOf(error: unknown): Refusal | undefined {
  if (error instanceof TransactionOver) return refusal("TRANSACTION_TIMED_OUT", "The call took too long.");
  return undefined;
}
