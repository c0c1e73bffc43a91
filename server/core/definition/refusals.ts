import { refusalsOf } from "../refusal";

export const definitionRefusals = { INVALID_FLOW: "invalid" } as const;

export const refusal = refusalsOf(definitionRefusals);
