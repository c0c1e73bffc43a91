import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { isPassing } from "./failure";
import { queryClient } from "./trpc";

export type Send<Input, Output> = (input: Input, key: { idempotencyKey: string }) => Promise<Output>;

/** `crypto.randomUUID` is missing on plain HTTP, which is how many intranets serve. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * The one way to change anything. While the input stays the same, so does the idempotency key, so a
 * double click or a retry after a lost reply has one effect. Whatever is on screen is then refreshed.
 */
export function useIntent<Input, Output>(
  send: Send<Input, Output>,
  onDone?: (output: Output, input: Input) => void,
): UseMutationResult<Output, Error, Input> {
  const last = useRef({ input: "", idempotencyKey: "" });
  return useMutation({
    mutationFn(input: Input) {
      const text = JSON.stringify([input]);
      if (last.current.input !== text) last.current = { input: text, idempotencyKey: newKey() };
      return send(input, { idempotencyKey: last.current.idempotencyKey });
    },
    retry: (failures, error) => failures < 1 && isPassing(error),
    onSuccess: (output, input) => onDone?.(output, input),
    onSettled: () => void queryClient.invalidateQueries(),
  });
}

/** The common case: the intent's input is the procedure's own. */
export function via<Input extends object, Output>(procedure: {
  mutate: (input: Input) => Promise<Output>;
}): Send<Input, Output> {
  return (input, key) => procedure.mutate({ ...input, ...key });
}
