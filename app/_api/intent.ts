import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useCallback, useRef } from "react";
import { isPassing } from "./failure";
import { queryClient } from "./trpc";

export type Send<Input, Output> = (input: Input, key: { idempotencyKey: string }) => Promise<Output>;

export type Intent<Input, Output> = Omit<UseMutationResult<Output, Error, Input>, "mutate"> & {
  mutate: (input: Input) => void;
};

/** `crypto.randomUUID` is missing on plain HTTP, which is how many intranets serve. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * The one way to change anything. While the input stays the same, so does the idempotency key, so a
 * second click or a retry after a lost reply has one effect. Whatever is on screen is then refreshed.
 */
export function useIntent<Input, Output>(
  send: Send<Input, Output>,
  onDone?: (output: Output, input: Input) => void,
): Intent<Input, Output> {
  const last = useRef({ input: "", idempotencyKey: "" });
  const underWay = useRef(new Set<string>());
  const mutation = useMutation({
    mutationFn(input: Input) {
      const text = JSON.stringify([input]);
      if (last.current.input !== text) last.current = { input: text, idempotencyKey: newKey() };
      return send(input, { idempotencyKey: last.current.idempotencyKey });
    },
    retry: (failures, error) => failures < 1 && isPassing(error),
    onSuccess: (output, input) => onDone?.(output, input),
    onSettled: () => void queryClient.invalidateQueries(),
  });

  // A double click sends one call, or its second reply would run `onDone` again on whatever was begun since.
  const { mutateAsync } = mutation;
  const mutate = useCallback(
    (input: Input): void => {
      const text = JSON.stringify([input]);
      if (underWay.current.has(text)) return;
      underWay.current.add(text);
      const settled = (): boolean => underWay.current.delete(text);
      mutateAsync(input).then(settled, settled);
    },
    [mutateAsync],
  );
  return { ...mutation, mutate };
}

/** The common case: the intent's input is the procedure's own. */
export function via<Input extends object, Output>(procedure: {
  mutate: (input: Input) => Promise<Output>;
}): Send<Input, Output> {
  return (input, key) => procedure.mutate({ ...input, ...key });
}
