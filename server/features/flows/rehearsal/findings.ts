import type { Graph } from "../../../core/definition/graph";
import type { Values } from "../../../core/definition/primitives";
import { reaches } from "../../../core/definition/topology";
import type { Path } from "../../../core/engine";
import { nodeOf } from "../../../core/engine/run";
import { routingFieldsOf } from "../../../core/engine/uncertainty";
import { edgeKey } from "./cases";
import type { Note, RehearsalOutcome } from "./player";

/** A made-up request that shows a finding. */
export interface Example {
  starter: string;
  /** The values that steered it. `null` is blank. */
  form: Values;
  /** The path that it took up to the finding's node. */
  path: Path;
}

export interface Finding extends Note {
  /** How many starters it can happen to, and all their usernames. */
  count: number;
  people: string[];
  example: Example;
}

/** A branch that no case took, from a node that some case reached. */
export interface Untaken {
  node: string;
  to: string;
  example: Example;
}

interface Witness {
  starter: string;
  form: Values;
  path: Path;
}

const bySeverity: Note["kind"][] = ["stuck", "empty", "selfApproves", "selfSkipped", "selfPassedUp"];

/** Collects the findings of all starters, with one example for each. */
export class Findings {
  private readonly noted = new Map<string, { note: Note; people: Set<string>; witness: Witness }>();
  private readonly reached = new Map<string, Witness>();
  private readonly taken = new Set<string>();
  private readonly counted = new WeakSet<Path>();

  constructor(private readonly draft: Graph) {}

  add(starter: string, form: Values, { path, notes }: RehearsalOutcome): void {
    const witness = { starter, form, path };
    for (const note of notes) {
      const key = `${note.kind} ${note.reason} ${note.node}`;
      const entry = this.noted.get(key) ?? { note, people: new Set(), witness };
      this.noted.set(key, entry);
      entry.people.add(starter);
    }
    if (this.counted.has(path)) return;
    this.counted.add(path);
    for (const { from, to } of path.edges) this.taken.add(edgeKey(from, to));
    for (const node of [...path.passed, ...path.current]) if (!this.reached.has(node)) this.reached.set(node, witness);
  }

  /** The most serious first. */
  list(): Finding[] {
    return [...this.noted.values()]
      .map(({ note, people, witness }) => ({
        ...note,
        count: people.size,
        people: [...people],
        example: this.exampleAt(note.node, witness),
      }))
      .sort((one, other) => bySeverity.indexOf(one.kind) - bySeverity.indexOf(other.kind) || other.count - one.count);
  }

  untaken(): Untaken[] {
    return [...this.reached].flatMap(([node, witness]) =>
      nodeOf(this.draft, node)
        .out.filter(({ to }) => !this.taken.has(edgeKey(node, to)))
        .map(({ to }) => ({ node, to, example: this.exampleAt(node, witness) })),
    );
  }

  private exampleAt(node: string, { starter, form, path: whole }: Witness): Example {
    const path = pathUpTo(this.draft, whole, node);
    const keys = [...path.passed, node].flatMap((id) => routingFieldsOf(nodeOf(this.draft, id)));
    return { starter, form: Object.fromEntries(keys.map((key) => [key, form[key] ?? null])), path };
  }
}

export function pathUpTo(graph: Graph, { passed, edges }: Path, node: string): Path {
  const leadsThere = (id: string): boolean => reaches(graph, id, node, { forwardOnly: true });
  const before = passed.filter((id) => id !== node && leadsThere(id));
  return {
    passed: before,
    current: [node],
    edges: edges.filter(({ from, to }) => before.includes(from) && leadsThere(to)),
  };
}
