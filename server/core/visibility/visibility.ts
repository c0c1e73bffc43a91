import type { Due } from "../definition/due";
import type { Graph } from "../definition/graph";
import { dueOf } from "../definition/node-settings";
import type { PeopleRule } from "../definition/people-rule";
import { readableBy, type Viewer } from "../engine";
import { prefixOf } from "../engine/scope";
import type { State } from "../engine/state";
import { hiddenSteps } from "./hidden-steps";

/** What one person may learn from one request. Anything derived from a hidden field is hidden too. */
export class Visibility {
  readonly field: (key: string) => boolean;
  private hiddenSteps?: Set<string>;

  constructor(
    private readonly graph: Graph,
    state: State,
    viewer: Viewer,
  ) {
    const readable = readableBy(graph, state, viewer);
    const declared = new Set(graph.fields.map(({ key }) => key));
    // History may hold a field that only an earlier version declared, and that version may have hidden it.
    const showsOthers = graph.flow.otherValues === "keep" || viewer.standing === "administrator";
    this.field = (key) => (showsOthers || declared.has(key)) && readable(key);
  }

  only<Value>(values: Record<string, Value>): Record<string, Value> {
    return Object.fromEntries(Object.entries(values).filter(([key]) => this.field(key)));
  }

  /**
   * Whether the reader may see why a node chose its branch. That also reveals which conditions were false, so the
   * reader must be allowed to see everything that any of the node's conditions reads.
   */
  choiceAt(id: string): boolean {
    const node = this.graph.nodes.get(id);
    if (!node) return false;
    this.hiddenSteps ??= hiddenSteps(this.graph, this.field);
    const isHidden = (step: string): boolean => this.hiddenSteps?.has(prefixOf(node) + step) ?? true;
    return node.out.every(
      ({ when }) => !when || (when.reads.fields.every(this.field) && !when.reads.steps.some(isHidden)),
    );
  }

  rule(rule: PeopleRule): boolean {
    // A custom rule is given the whole form.
    if (rule.type === "custom") return this.graph.fields.every(({ key }) => this.field(key));
    const source = "of" in rule ? rule.of : rule;
    return typeof source === "object" && "field" in source ? this.field(source.field) : true;
  }

  /** A moment as an ISO string, unless it was read from a hidden field. */
  time(moment: number | undefined, due: Due | undefined): string | undefined {
    if (moment === undefined || (due && "field" in due && !this.field(due.field))) return undefined;
    return new Date(moment).toISOString();
  }

  /** When a task at this node, or the wait of a timer, is due. */
  timeAt(id: string, moment: number | undefined): string | undefined {
    const node = this.graph.nodes.get(id);
    return this.time(moment, node && dueOf(node));
  }
}
