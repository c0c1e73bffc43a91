import { type Problem, parseFlow } from "../definition/checks";
import type { Flow } from "../definition/flow";
import { type Imported, type ImportOptions, importFlow, isJeeflow, type Mapping, readContent } from "../jeeflow";
import { Refusal } from "../refusal";

/** A flow as it was sent: ours or jeeflow's, an object or JSON text. */
export interface Source {
  content: unknown;
  mapping?: Mapping;
}

export interface Reading extends Omit<Imported, "flow"> {
  flow: Flow;
  /** The jeeflow file, if that is what was sent. */
  original?: unknown;
}

export function readSource({ content, mapping }: Source, known?: Omit<ImportOptions, "mapping">): Reading {
  const original = readContent(content);
  if (!isJeeflow(original)) return { flow: parseFlow(original), differences: [], unknownNames: [] };
  const imported = importFlow(original, { ...known, mapping });
  return { ...imported, flow: parseFlow(imported.flow), original };
}

/** A refusal as a list of problems. Any other error is thrown on. */
export function problemsIn(error: unknown): Problem[] {
  if (!(error instanceof Refusal)) throw error;
  const { reason: code, message, details } = error;
  return (details.problems as Problem[]) ?? [{ severity: "error", code, message }];
}
