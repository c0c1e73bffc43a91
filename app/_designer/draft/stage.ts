import type { Problem } from "@/server/core/definition/checks";
import type { Flow } from "@/server/core/definition/flow";

/**
 * Changes the draft, through the undo history and autosave. `change` leaves its argument as it is.
 * Changes in a row under the same `run`, such as the keys typed into one box, are undone as one.
 */
export type Update = (change: (flow: Flow) => Flow, run?: string) => void;

/** What every stage of the designer is given. */
export interface StageProps {
  /** The draft. It has the shape of a flow, but may be incomplete: a text may be empty, or a list too short. */
  flow: Flow;
  update: Update;
  /** The problems that publishing would report. They lag `flow` by a short delay. */
  problems: Problem[];
  /** Opens the flow stage with this node's settings. */
  showNode: (id: string) => void;
  /** The field whose settings are open. The problem list sets it too. */
  field?: string;
  /** Opens the form stage with this field's settings. */
  showField: (key: string | undefined) => void;
}
