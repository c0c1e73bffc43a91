import { LRUCache } from "lru-cache";
import { type Expression, ExpressionError, type Scope } from "../definition/expression";
import type { Graph, GraphNode } from "../definition/graph";
import type { Json, Values } from "../definition/primitives";
import { type Event, type IncidentReason, incidents, type Path, type Person, pathOf, type World } from "../engine";
import { comesAgain, fieldsSteering } from "../engine/doubt";
import { awaitsPick, play } from "../engine/preview";
import type { Run } from "../engine/run";
import { starterFacts } from "../engine/scope";
import { newState } from "../engine/transition";
import { type OpenEdge, withAssumptions } from "./assumptions";

/** Something about one request that a designer would want to know. */
export interface Note {
  /** `empty` passes with nobody. At the last three, the starter would approve, is replaced, or is let off. */
  kind: "stuck" | "empty" | "selfApproves" | "selfPassedUp" | "selfSkipped";
  node: string;
  reason?: IncidentReason;
}

export interface Outcome {
  path: Path;
  notes: Note[];
  /** Everyone whom a step's rules came upon. */
  met: ReadonlySet<string>;
}

/** A checked form, with its assumptions. */
export interface Case {
  form: Values;
  /** All that the engine can learn from the form: cases with the same gist go the same way. */
  gist: string;
}

/** Plays cases of one draft through the engine, once for all those that must end alike. */
export class Player {
  readonly graph: Graph;
  readonly open: OpenEdge[];
  private readonly conditions: Expression[];
  private readonly namingFields: string[];
  private readonly played = new LRUCache<string, Outcome>({ max: 20_000 });

  constructor(
    draft: Graph,
    readonly world: World,
    private readonly unseen: (key: string) => boolean = () => false,
  ) {
    ({ graph: this.graph, open: this.open } = withAssumptions(draft, unseen));
    const nodes = [...this.graph.nodes.values()];
    this.conditions = nodes.flatMap(({ out }) => out.flatMap(({ when }) => when ?? []));
    this.namingFields = nodes.filter(({ type }) => type !== "decision" && type !== "fork").flatMap(fieldsSteering);
  }

  caseOf(starter: string, form: Values): Case {
    const scope = { form, starter: starterFacts(this.world.directory, starter), steps: {} };
    const verdicts = this.conditions.map((condition) => verdictOf(condition, scope));
    return { form, gist: JSON.stringify([verdicts, this.namingFields.map((key) => form[key])]) };
  }

  /** Rules know a starter by manager and main department, so colleagues fare alike unless a rule finds one of them. */
  outcomeOf({ username, manager, departments }: Person, { form, gist }: Case): Outcome {
    const ofTeam = `${manager}\n${departments[0]}\n${gist}`;
    const shared = this.played.get(ofTeam);
    if (shared && !shared.met.has(username)) return shared;

    const ofOne = `${username}\n${ofTeam}`;
    const outcome = this.played.get(ofOne) ?? this.play(username, form);
    this.played.set(outcome.met.has(username) ? ofOne : ofTeam, outcome);
    return outcome;
  }

  /** Goes on past a step that is stuck, so that one gap does not hide the next. */
  play(starter: string, form: Values): Outcome {
    const { graph, world } = this;
    const state = newState(starter, form);
    const holdsBack: Run["holdsBack"] = (token) => token.waits === "entry" && comesAgain(run, token);
    const run: Run = { graph, state, world, events: [], moves: [], holdsBack };
    const notes: Note[] = [];

    play(run, (token, node) => {
      if (node.type === "decision" || node.type === "fork") return false;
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
    return fieldsSteering(node).some(this.unseen);
  }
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
