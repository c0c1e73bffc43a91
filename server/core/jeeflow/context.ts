import type { FlowInput } from "../definition/flow";
import type { Differences } from "./differences";
import type { Shape } from "./drawing";
import type { Form } from "./form";
import type { People } from "./people";

export type NodeInput = FlowInput["nodes"][number];
export type ApprovalInput = Extract<NodeInput, { type: "approval" }>;

/** What the parts of one import share. */
export interface Context {
  differences: Differences;
  form: Form;
  people: People;
  isInterceptor(name: string): boolean;
  /** The tasks whose "no" a condition waits for, so that it must not reject the request. */
  branchedOn: Set<Shape>;
  /** The tasks whose approvers the starter may pick. */
  pickedAtStart: Set<Shape>;
}
