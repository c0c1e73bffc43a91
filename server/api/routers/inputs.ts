import { z } from "zod";
import { limits } from "../../core/definition/limits";
import { isRecord } from "../../core/definition/plain-json";
import { name, prose } from "../../core/definition/primitives";

// Members that the inputs of several actions share.

export const maxBatch = 200;

export const comment = prose.optional();
export const reason = prose.trim().min(1);
export const users = z.array(name).min(1).max(limits.approvers);
export const picks = z.record(z.string(), z.array(name).max(limits.approvers)).optional();
export const copyTo = z.array(name).max(limits.approvers).optional();
/**
 * The engine checks the values against the flow's form. `z.record` is not used, since it silently drops `__proto__`.
 */
export const form = z.custom<Record<string, unknown>>(isRecord, "A form is an object of values by field key");
