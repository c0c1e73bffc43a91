import type { Edge } from "../definition/flow";
import type { NodeInput } from "./context";
import type { Differences } from "./differences";
import { fitId } from "./drawing";
import { Names } from "./names";

export interface Structure {
  nodes: NodeInput[];
  edges: Edge[];
}

/** Spells out the ends, forks and joins that a jeeflow drawing may leave implied. */
export class Repair implements Structure {
  nodes: NodeInput[];
  edges: Edge[];
  private readonly ids: Names;

  constructor(
    { nodes, edges }: Structure,
    private readonly differences: Differences,
  ) {
    this.nodes = [...nodes];
    this.edges = edges.map((edge) => ({ ...edge }));
    this.ids = new Names(nodes.map(({ id }) => id));
  }

  run(): Structure {
    this.dropRepeatedEdges();
    this.endDeadEnds();
    this.forkSplits();
    return { nodes: this.nodes, edges: this.edges };
  }

  private dropRepeatedEdges(): void {
    const seen = new Set<string>();
    this.edges = this.edges.filter(({ from, to, when }) => {
      const key = JSON.stringify([from, to, when]);
      const repeats = seen.has(key);
      if (repeats) this.note(`A second edge to "${to}" was left out.`, from);
      seen.add(key);
      return !repeats;
    });
  }

  private endDeadEnds(): void {
    for (const { id, type } of [...this.nodes]) {
      if (type === "end" || this.leaving(id).length > 0) continue;
      this.edges.push({ from: id, to: this.add("end", id) });
      this.note("No edge leaves it, so an end was added after it. In jeeflow, the path stopped without finishing.", id);
    }
  }

  private forkSplits(): void {
    for (const { id, type } of [...this.nodes]) {
      const edges = this.leaving(id);
      if (type === "decision" || type === "fork" || edges.length < 2) continue;
      const fork = this.add("fork", id);
      for (const edge of edges) edge.from = fork;
      this.edges.push({ from: id, to: fork });
      this.note("Several edges leave it, so a fork was added. The request completes when every path has ended.", id);
    }
  }

  private add(type: "end" | "fork" | "join", beside: string): string {
    const id = this.ids.claim(`${fitId(beside)}_${type}`);
    this.nodes.push({ id, type });
    return id;
  }

  private leaving(id: string): Edge[] {
    return this.edges.filter(({ from }) => from === id);
  }

  private note(message: string, node: string): void {
    this.differences.add("GRAPH_REPAIRED", message, node);
  }
}
