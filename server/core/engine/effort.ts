import { Effort } from "../definition/expression";
import { limits } from "../definition/limits";
import { memoised } from "../definition/memo";
import type { View } from "./run";

/**
 * Bounds the expressions of one command or preview together. Each has limits of its own, but a thousand conditions
 * that each search a long table would stop the process for a minute. The step that passes the limit gets an incident.
 */
export const effortOf = memoised((_: View) => new Effort(limits.commandEffort));
