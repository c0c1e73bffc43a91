import type { Refusal } from "../../refusal";
import { refusal } from "../refusals";
import { type Wording, wording } from "../wording";

export interface Problem {
  /** An error stops a flow from being published. A warning does not. */
  severity: "error" | "warning";
  code: string;
  /** A whole sentence, which names the node or field too. */
  message: string;
  /** What exactly is wrong, in each language, where the code does not tell. */
  detail?: Wording;
  /** The whole problem in each language, where the screens have no advice for its code. */
  wording?: Wording;
  /** The problem that this flow would give another. It completes `wording`. */
  cause?: Omit<Problem, "cause">;
  node?: string;
  field?: string;
}

/** The node or field that a problem is about. With neither, the problem is about the whole flow. */
export type Place = Pick<Problem, "node" | "field">;

export type Problems = Generator<Problem, void>;

/** Builds an error whose message is the place followed by `predicate`: `Node "pay"` + ` has no undo`. */
export function error(place: Place, code: string, predicate: string): Problem {
  const { node, field } = place;
  const subject = node !== undefined ? `Node "${node}"` : field !== undefined ? `Field "${field}"` : "The flow";
  return { severity: "error", code, message: `${subject} ${predicate}.`, ...place };
}

export function warning(place: Place, code: string, predicate: string): Problem {
  return { ...error(place, code, predicate), severity: "warning" };
}

/** Gives a problem its own advice for the screens: its predicate as a sentence, and the same in Chinese. */
export function worded(problem: Problem, chinese: string): Problem {
  return { ...problem, wording: wording(problem.message.replace(/^(Node|Field) "[^"]*"/, "It"), chinese) };
}

/** Quotes the first five names and counts the rest, so that a message stays short however large the flow is. */
export function quoted(names: readonly string[]): string {
  const shown = names.slice(0, 5).map((name) => `"${name}"`);
  return shown.join(", ") + (names.length > shown.length ? ` and ${names.length - shown.length} more` : "");
}

export function repeated(names: readonly string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(names.filter((name) => seen.has(name) || !seen.add(name)));
}

export const maxProblems = 200;

/** The refusal for a flow that has errors. */
export function invalidFlow(problems: readonly Problem[]): Refusal {
  const errors = problems.filter((problem) => problem.severity === "error");
  const listed = errors.slice(0, 3).map((problem) => problem.message);
  if (errors.length > listed.length) listed.push("There are more problems besides.");
  return refusal("INVALID_FLOW", listed.join(" "), { problems: errors.slice(0, maxProblems) });
}
