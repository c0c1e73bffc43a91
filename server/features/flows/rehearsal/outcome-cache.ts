import { LRUCache } from "lru-cache";
import { attributesInRules } from "../../../core/definition/attribute-uses";
import { Effort, type Expression } from "../../../core/definition/expression";
import { limits } from "../../../core/definition/limits";
import type { Values } from "../../../core/definition/primitives";
import { matrixExpressionsIn } from "../../../core/definition/reads";
import type { Person } from "../../../core/engine";
import { stepFacts } from "../../../core/engine/facts";
import { nodeOf } from "../../../core/engine/run";
import { followsPrevious, routingFieldsOf } from "../../../core/engine/uncertainty";
import { branches, type Note, orNull, type Player, type RehearsalOutcome, verdictOf } from "./player";

/** One request to rehearse: a checked form with its assumptions, and the two keys by which its outcome is cached. */
export interface Case {
  form: Values;
  /** The result of every condition in the flow. Cases with the same key take the same route. */
  routeKey: string;
  /** The values from which steps take their people and their times. */
  stepKey: string;
}

/** What the steps gave one team or one starter: the notes by node, and in `met` everyone whom their rules found. */
interface StepResults {
  notes: Map<string, Note[]>;
  met: Set<string>;
}

const max = 20_000;

/**
 * Caches outcomes, so that the engine runs only for new combinations. The route depends only on which conditions hold.
 * A step's people depend on the starter's manager, main department and attributes, so colleagues share a result. The exceptions are
 * a starter whom a rule itself finds, and rules that depend on the previous step.
 */
export class OutcomeCache {
  private readonly conditions: Expression[];
  private readonly stepAttributes: string[];
  private readonly matrixValues: Expression[];
  private readonly stepFields: string[];
  private readonly followsPreviousStep: boolean;
  private cutShort = 0;
  private readonly routes = new LRUCache<string, RehearsalOutcome>({ max });
  private readonly stepResults = new LRUCache<string, StepResults>({ max });

  constructor(readonly player: Player) {
    const nodes = [...player.graph.nodes.values()];
    this.conditions = nodes.flatMap(({ out }) => out.flatMap(({ when }) => when ?? []));
    this.stepFields = nodes.filter((node) => !branches(node)).flatMap(routingFieldsOf);
    this.stepAttributes = attributesInRules(player.graph);
    this.matrixValues = matrixExpressionsIn(player.graph);
    this.followsPreviousStep = nodes.some(followsPrevious);
  }

  caseOf(starter: string, form: Values): Case {
    const effort = new Effort(limits.commandEffort);
    const scope = {
      form,
      starter: stepFacts({ graph: this.player.graph, state: { starter }, world: this.player.world }),
      steps: {},
      effort,
      tables: this.player.world.tables,
    };
    const found = this.conditions.map((condition) => (effort.isSpent ? null : verdictOf(condition, scope)));
    // If the limit on work stopped the conditions, the route is unknown, so the case gets a key that no other shares.
    const routeKey = effort.isSpent ? `cut short ${this.cutShort++}` : JSON.stringify(found);
    const sought = this.matrixValues.map((expression) => orNull(() => expression.evaluate(scope)));
    return { form, routeKey, stepKey: JSON.stringify([this.stepFields.map((key) => form[key]), sought]) };
  }

  outcomeOf(
    { username, manager, departments, attributes }: Person,
    { form, routeKey, stepKey }: Case,
  ): RehearsalOutcome {
    const own = this.stepAttributes.map((key) => JSON.stringify(attributes?.[key]));
    const teamKey = [manager, departments[0], ...own, stepKey, this.followsPreviousStep && routeKey].join("\n");
    const personKey = `${username}\n${teamKey}`;
    const needsOwnEntry = this.stepResults.has(personKey) || this.stepResults.get(teamKey)?.met.has(username);
    const remembered = cachedOutcome(
      this.routes.get(routeKey),
      this.stepResults.get(needsOwnEntry ? personKey : teamKey),
    );
    if (remembered) return remembered;

    const { path, notes, met } = this.player.play(username, form);
    const isOnRoute = ({ node }: Note): boolean => branches(nodeOf(this.player.graph, node));
    this.routes.set(routeKey, { path, notes: notes.filter(isOnRoute) });

    const key = needsOwnEntry || met.has(username) ? personKey : teamKey;
    const results = this.stepResults.get(key) ?? { notes: new Map(), met: new Set() };
    this.stepResults.set(key, results);
    for (const person of met) results.met.add(person);
    for (const node of path.passed) {
      results.notes.set(
        node,
        notes.filter((note) => note.node === node && !isOnRoute(note)),
      );
    }
    return { path, notes };
  }
}

function cachedOutcome(
  route: RehearsalOutcome | undefined,
  results: StepResults | undefined,
): RehearsalOutcome | undefined {
  if (!route || !results) return undefined;
  const notes = [...route.notes];
  for (const node of route.path.passed) {
    const there = results.notes.get(node);
    if (!there) return undefined;
    notes.push(...there);
  }
  return { path: route.path, notes };
}
