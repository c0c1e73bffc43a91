import { refusalsOf } from "../core/refusal";

export const processRefusals = { BODY_TOO_LARGE: "tooLarge", OVERLOADED: "unavailable" } as const;

export const refusal = refusalsOf(processRefusals);
