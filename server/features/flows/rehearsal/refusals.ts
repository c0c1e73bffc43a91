import { refusalsOf } from "../../../core/refusal";

export const rehearsalRefusals = { TOO_MANY_REHEARSALS: "tooOften" } as const;

export const refusal = refusalsOf(rehearsalRefusals);
