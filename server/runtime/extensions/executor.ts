import type { Json, Values } from "../../core/definition/primitives";
import type { Cause } from "../../core/engine/state";

interface Context<Input> {
  input: Input;
  /** The same on every retry, and new for each visit to the step and for each undo. */
  key: string;
  /** Aborts at the step's timeout, after which the result is ignored and the attempt counts as unknown. */
  signal: AbortSignal;
  /** Says that nothing was done under this key, and nothing will be. Any other error is retried. */
  refuse: (message: string) => never;
  /** For `serviceCall.report`, when the step or this undo has `replyWithin`. */
  replyToken?: string;
}

export type ProcessContext<Input = Values> = Context<Input>;

export interface RevertContext<Input = Values, Output = Json> extends Context<Input> {
  /** The key of the call to undo, which may never have arrived. */
  undoes: string;
  /** `null` when the call's outcome was never learned. */
  output: Output | null;
  cause: Cause;
  /** What earlier undos left. */
  hints: Values;
}

export interface QueryExecutor<Input = Values, Output = unknown> {
  kind: "query";
  process(context: ProcessContext<Input>): Promise<Output>;
}

export interface CommandExecutor<Input = Values, Output = unknown> {
  kind: "command";
  process(context: ProcessContext<Input>): Promise<Output>;
  /** May return `{ hints }` for the undos after it. */
  revert(context: RevertContext<Input, Output>): Promise<unknown>;
}

export type Executor = QueryExecutor<unknown> | CommandExecutor<unknown>;

export function queryExecutor<Input = Values, Output = unknown>(
  methods: Omit<QueryExecutor<Input, Output>, "kind">,
): QueryExecutor<Input, Output> {
  return { ...methods, kind: "query" };
}

export function commandExecutor<Input = Values, Output = unknown>(
  methods: Omit<CommandExecutor<Input, Output>, "kind">,
): CommandExecutor<Input, Output> {
  return { ...methods, kind: "command" };
}
