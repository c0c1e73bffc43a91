import type { FlowInput } from "../definition/flow";
import type { Differences } from "./differences";
import type { Arrow, Shape } from "./drawing";
import type { Form } from "./form";
import type { OutcomeTest } from "./outcome";
import type { People } from "./people";
import type { Term } from "./syntax";

export type NodeInput = FlowInput["nodes"][number];
export type ApprovalInput = Extract<NodeInput, { type: "approval" }>;

/** What the parts of one import share. */
export interface Context {
  differences: Differences;
  form: Form;
  people: People;
  isInterceptor(name: string): boolean;
  /** The condition of each edge that has one, as jeeflow wrote it. */
  conditions: Map<Arrow, Term>;
  /** The parts of those conditions that ask how people decided. */
  outcomeTests: Map<Term, OutcomeTest>;
  /** For each `tf_` variable that a condition reads, the tasks that send it. */
  senders: Map<string, Set<Shape>>;
  /** The tasks whose approvers the starter may pick. */
  pickedAtStart: Set<Shape>;
}
