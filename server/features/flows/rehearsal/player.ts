import { type Expression, ExpressionError, type Scope } from "../../../core/definition/expression";
import type { Graph, GraphNode } from "../../../core/definition/graph";
import type { Json, Values } from "../../../core/definition/primitives";
import { writerBefore } from "../../../core/definition/written-fields";
import { type Event, type IncidentReason, incidents, type Path, pathOf, type World } from "../../../core/engine";
import { awaitsPick, play } from "../../../core/engine/preview";
import type { Run } from "../../../core/engine/run";
import { newState } from "../../../core/engine/transition";
import { isRevisit, routingFieldsOf, stepsReadByRules } from "../../../core/engine/uncertainty";
import { type OpenEdge, withAssumptions } from "./assumptions";

/** Something about one request that a designer would want to know. */
export interface Note {
  /**
   * `empty`: the step is skipped with nobody to ask. `selfApproves`: the starter would approve their own request.
   * `selfPassedUp`: their manager is asked instead. `selfSkipped`: the step is skipped because of the starter.
   */
  kind: "stuck" | "empty" | "selfApproves" | "selfPassedUp" | "selfSkipped";
  node: string;
  reason?: IncidentReason;
}

export interface RehearsalOutcome {
  path: Path;
  notes: Note[];
}

export interface Played extends RehearsalOutcome {
  /** Everyone whom the steps' rules found, even if they were then not asked. */
  met: ReadonlySet<string>;
}

/** Runs made-up requests of one draft through the engine, and notes what happens to them. */
export class Player {
  readonly graph: Graph;
  readonly open: OpenEdge[];

  constructor(
    private readonly draft: Graph,
    readonly world: World,
    private readonly unseen: (key: string) => boolean = () => false,
  ) {
    ({ graph: this.graph, open: this.open } = withAssumptions(draft, unseen));
  }

  /** Goes on past a step that is stuck, so that one gap does not hide the next. */
  play(starter: string, form: Values): Played {
    const { graph, world } = this;
    const state = newState(starter, form);
    const holdsBack: Run["holdsBack"] = (token) => token.waits === "entry" && isRevisit(run, token);
    const run: Run = { graph, state, world, events: [], moves: [], holdsBack };
    const notes: Note[] = [];

    play(run, (token, node) => {
      if (branches(node)) return false;
      if (!awaitsPick(token, node) && !this.isBlindAt(node)) {
        notes.push({ kind: "stuck", node: node.id, reason: token.incident?.reason });
      }
      return true;
    });
    for (const { node, reason } of incidents(state)) {
      if (!this.open.some(({ from }) => from.id === node)) notes.push({ kind: "stuck", node, reason });
    }

    const met = new Set<string>();
    for (const event of run.events) {
      if (event.type !== "StepAssigned" && event.type !== "StepSkipped") continue;
      for (const why of event.why) {
        const names = "found" in why ? why.found : [why.person, ...("manager" in why ? [why.manager] : [])];
        for (const name of names) met.add(world.directory.person(name)?.username ?? name);
      }
      const kind = remarkOn(event, starter);
      if (kind) notes.push({ kind, node: event.node });
    }
    return { path: pathOf(state), notes, met };
  }

  private isBlindAt(node: GraphNode): boolean {
    return (
      stepsReadByRules(this.graph, node).length > 0 ||
      routingFieldsOf(node).some((key) => this.unseen(key) || writerBefore(this.draft, node.id, key) !== undefined)
    );
  }
}

export function branches({ type }: GraphNode): boolean {
  return type === "decision" || type === "fork";
}

function remarkOn(event: Event & { type: "StepAssigned" | "StepSkipped" }, starter: string): Note["kind"] | undefined {
  const because = (kind: string): boolean => event.why.some((why) => why.kind === kind);
  if (event.type === "StepSkipped") return because("starterSkipped") ? "selfSkipped" : "empty";
  if (event.people.includes(starter)) return "selfApproves";
  return because("starterReplaced") ? "selfPassedUp" : undefined;
}

/** Whether a condition holds, or `null` if it fails. */
export function verdictOf(condition: Expression, scope: Scope): boolean | null {
  return orNull(() => condition.test(scope));
}

export function orNull<Value extends Json>(evaluate: () => Value): Value | null {
  try {
    return evaluate();
  } catch (error) {
    if (error instanceof ExpressionError) return null;
    throw error;
  }
}
