import { refusalsOf } from "../../../core/refusal";

export const exportRefusals = { EXPORT_TOO_WIDE: "tooLarge" } as const;

export const refusal = refusalsOf(exportRefusals);
