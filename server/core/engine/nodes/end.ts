import { leave } from "../tokens";
import type { Behaviour } from "./behaviour";

/** Ends one path; the request completes when none is left. The end of a sub-process leads to its exit. */
export const end: Behaviour<"end"> = {
  enter(run, token, node) {
    leave(run, token, node);
  },
};
