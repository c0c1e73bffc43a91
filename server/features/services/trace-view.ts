import type { Json, Values } from "../../core/definition/primitives";
import type { Cause } from "../../core/engine/state";
import type { TransportProblem } from "./transport-problem";

/** One visit to a service step, as one reader may see it. Times are ISO strings. */
export interface CallTrace extends DeliveryTrace {
  /** `<requestId>-<n>`. */
  id: string;
  node: string;
  title?: string;
  kind: "query" | "command" | "pivot";
  /** `void` is a call that an owner found not to be in effect after a restore. */
  state: "calling" | "stopping" | "accepted" | "inDoubt" | "applied" | "refused" | "unknown" | "unsent" | "void";
  /** The inputs that the reader may see. */
  input: Values;
  /** The names of the other inputs and parameters. If there are any, `output` and every `message` are left out too. */
  hiddenInputs: string[];
  output?: Json;
  before: DataSnapshot;
  /** Absent until the call has settled. */
  after?: DataSnapshot;
  undos: UndoTrace[];
}

export interface UndoTrace extends DeliveryTrace {
  state: "undoing" | "accepted" | "undone" | "refused" | "inDoubt" | "incomplete";
  /** The undo's own body, if it has one, less what is hidden from the reader. */
  input?: Values;
  cause: Cause["reason"];
}

/** What a call and an undo have in common. */
export interface DeliveryTrace {
  /**
   * `path` is as it was sent, but a value that is hidden from the reader shows as `{name}`. Absent if the request has
   * moved to a version without this step.
   */
  target?: { connection: string; method?: string; path: string } | { executor: string };
  key: string;
  startedAt: string;
  endedAt?: string;
  /** Why it was refused or given up. */
  message?: string;
  attempts: AttemptTrace[];
  nextAttemptAt?: string;
  /** Later replies. One that is not `heeded` came after the result was known. */
  reports: { at: string; outcome: string; heeded: boolean }[];
}

export interface AttemptTrace {
  /** `unsent` had no effect, `unknown` may have had one, and `lost` is an attempt whose result was never saved. The last three are look-ups. */
  outcome:
    | "running"
    | "applied"
    | "accepted"
    | "refused"
    | "unsent"
    | "unknown"
    | "lost"
    | "found"
    | "notFound"
    | "lookUpFailed";
  startedAt?: string;
  durationMs?: number;
  /** The HTTP status, if there was a reply. */
  status?: number;
  problem?: AttemptProblem;
  message?: string;
}

/** Why an attempt got no usable reply. */
export type AttemptProblem =
  TransportProblem | "LOOKUP_UNCLEAR" | "LOOKUP_AMBIGUOUS" | "KEY_REPLAYED" | "KEY_MISMATCH" | "KEY_UNDONE";

/** The form, and what earlier service steps gave, less what is hidden from the reader. */
export interface DataSnapshot {
  form: Values;
  steps: Values;
}
