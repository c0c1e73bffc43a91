import { useState } from "react";
import { failureOf } from "./failure";
import { type Intent, type Send, useIntent } from "./intent";

/**
 * Saves a record that others may be editing too. It sends the values that the editor began from along with the new
 * ones, so that the server applies only what was changed here. After a conflict has been shown, saving again replaces
 * the other person's value. `saved` is absent for a record that is being added.
 */
export function useEdit<Input extends object, Output>(
  saved: Partial<Input> | undefined,
  send: Send<Input, Output>,
  onDone?: (output: Output, input: Input) => void,
): Intent<Input, Output> {
  const [was, setWas] = useState(saved);
  return useIntent(async (input: Input, key) => {
    try {
      return await send({ ...input, was }, key);
    } catch (error) {
      const { reason, details } = failureOf(error);
      if (reason === "CHANGED_MEANWHILE") setWas({ ...was, ...(details?.present as object) });
      throw error;
    }
  }, onDone);
}
