import { Effort } from "../definition/expression";
import { limits } from "../definition/limits";
import { memoised } from "../definition/memo";
import type { View } from "./run";

/**
 * The work limit that all expressions of one command or preview share. The step that passes it gets an incident. Each
 * expression has limits of its own, but a thousand conditions that each add up a long table would block the process for
 * a minute.
 */
export const effortOf = memoised((_: View) => new Effort(limits.commandEffort));
