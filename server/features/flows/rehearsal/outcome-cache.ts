import { LRUCache } from "lru-cache";
import { Effort, type Expression } from "../../../core/definition/expression";
import { limits } from "../../../core/definition/limits";
import type { Values } from "../../../core/definition/primitives";
import type { Person } from "../../../core/engine";
import { nodeOf } from "../../../core/engine/run";
import { starterFacts } from "../../../core/engine/scope";
import { followsPrevious, routingFieldsOf } from "../../../core/engine/uncertainty";
import { branches, type Note, type Player, type RehearsalOutcome, verdictOf } from "./player";

/** One request to rehearse: a checked form with its assumptions, and the two keys by which its outcome is cached. */
export interface Case {
  form: Values;
  /** Which conditions hold. */
  verdicts: string;
  /** The values that steps find their people and times by. */
  naming: string;
}

/** The notes that a group of starters got at each node, and in `met` the people whom the steps' rules found. */
interface Experience {
  notes: Map<string, Note[]>;
  met: Set<string>;
}

const max = 20_000;

/**
 * Caches outcomes, so that the engine runs only for new combinations. The route depends only on which conditions hold.
 * A step's people depend on the starter's manager and main department, so colleagues share a result. The exceptions are
 * a starter whom a rule itself finds, and rules that depend on the previous step.
 */
export class OutcomeCache {
  private readonly conditions: Expression[];
  private readonly namingFields: string[];
  private readonly looksBack: boolean;
  private cutShort = 0;
  private readonly routes = new LRUCache<string, RehearsalOutcome>({ max });
  private readonly experiences = new LRUCache<string, Experience>({ max });

  constructor(readonly player: Player) {
    const nodes = [...player.graph.nodes.values()];
    this.conditions = nodes.flatMap(({ out }) => out.flatMap(({ when }) => when ?? []));
    this.namingFields = nodes.filter((node) => !branches(node)).flatMap(routingFieldsOf);
    this.looksBack = nodes.some(followsPrevious);
  }

  caseOf(starter: string, form: Values): Case {
    const effort = new Effort(limits.commandEffort);
    const scope = { form, starter: starterFacts(this.player.world.directory, starter), steps: {}, effort };
    const found = this.conditions.map((condition) => (effort.isSpent ? null : verdictOf(condition, scope)));
    // A case whose conditions were cut short may take any route, so it is like no other.
    const verdicts = effort.isSpent ? `cut short ${this.cutShort++}` : JSON.stringify(found);
    return { form, verdicts, naming: JSON.stringify(this.namingFields.map((key) => form[key])) };
  }

  outcomeOf({ username, manager, departments }: Person, { form, verdicts, naming }: Case): RehearsalOutcome {
    const ofTeam = [manager, departments[0], naming, this.looksBack && verdicts].join("\n");
    const ofOne = `${username}\n${ofTeam}`;
    const isApart = this.experiences.has(ofOne) || this.experiences.get(ofTeam)?.met.has(username);
    const remembered = recall(this.routes.get(verdicts), this.experiences.get(isApart ? ofOne : ofTeam));
    if (remembered) return remembered;

    const { path, notes, met } = this.player.play(username, form);
    const isOnRoute = ({ node }: Note): boolean => branches(nodeOf(this.player.graph, node));
    this.routes.set(verdicts, { path, notes: notes.filter(isOnRoute) });

    const key = isApart || met.has(username) ? ofOne : ofTeam;
    const experience = this.experiences.get(key) ?? { notes: new Map(), met: new Set() };
    this.experiences.set(key, experience);
    for (const person of met) experience.met.add(person);
    for (const node of path.passed) {
      experience.notes.set(
        node,
        notes.filter((note) => note.node === node && !isOnRoute(note)),
      );
    }
    return { path, notes };
  }
}

function recall(route: RehearsalOutcome | undefined, experience: Experience | undefined): RehearsalOutcome | undefined {
  if (!route || !experience) return undefined;
  const notes = [...route.notes];
  for (const node of route.path.passed) {
    const there = experience.notes.get(node);
    if (!there) return undefined;
    notes.push(...there);
  }
  return { path: route.path, notes };
}
