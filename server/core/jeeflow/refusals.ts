import { type Refusal, refusalsOf } from "../refusal";

export const jeeflowRefusals = { NOT_JSON: "invalid", IMPORT_FAILED: "invalid" } as const;

export const refusal = refusalsOf(jeeflowRefusals);

export function cannotImport(cause: string, node?: string): Refusal {
  return node === undefined
    ? refusal("IMPORT_FAILED", `This flow cannot be imported: ${cause}.`)
    : refusal("IMPORT_FAILED", `Node "${node}" cannot be imported: ${cause}.`, { node });
}
