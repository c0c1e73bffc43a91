import { isRecord } from "../../core/definition/plain-json";
import { reachable } from "../../core/definition/walk";
import type { Path } from "../../core/engine";
import { Properties } from "../../core/jeeflow/properties";
import { beyondSignpost } from "./nesting";
import { drawnId } from "./picture";

/** Looks up nodes in a jeeflow `jsonObject`, with the same tolerance for odd input as the importer. */
export class JeeflowGraph {
  private readonly top: Properties;
  private readonly nodes: Map<string | undefined, Properties>;

  constructor(readonly json: unknown) {
    this.top = new Properties(isRecord(json) ? json : {});
    this.nodes = new Map(this.top.objects("nodes").map((node) => [node.text("id"), node]));
  }

  propertiesOf(node: string): Properties | undefined {
    return this.nodes.get(node)?.child("properties");
  }

  /** The path in the drawing's own nodes and edges. It passes through the forks and joins that importing added. */
  highlight(path: Path): Record<"activeNodeNames" | "historyNodeNames" | "historyEdgeNames", string[]> {
    const drawn = (ids: string[]): string[] => [...new Set(ids.map(drawnId))].filter((id) => this.nodes.has(id));
    const next = (id: string): string[] =>
      path.edges.filter(({ from }) => drawnId(from) === id).map(({ to }) => drawnId(to));
    const isEntry = (id: string): boolean => /start$/i.test(this.nodes.get(id)?.text("type") ?? "");
    const taken = this.top.objects("edges").filter((edge) => {
      const [from = "", to = ""] = [edge.text("sourceNodeId"), edge.text("targetNodeId")];
      return (
        isEntry(from) || reachable(next(from), (id) => (this.nodes.has(id) ? [] : next(id))).has(beyondSignpost(to))
      );
    });

    const active = drawn(path.current);
    const entries = [...this.nodes.keys()].filter((id) => id !== undefined).filter(isEntry);
    const signposts = taken.map((edge) => edge.text("targetNodeId") ?? "").filter((id) => id !== beyondSignpost(id));
    return {
      activeNodeNames: active,
      historyNodeNames: [...new Set([...entries, ...drawn(path.passed), ...signposts])].filter(
        (id) => !active.includes(id),
      ),
      historyEdgeNames: taken.flatMap((edge) => edge.text("id") ?? []),
    };
  }
}
