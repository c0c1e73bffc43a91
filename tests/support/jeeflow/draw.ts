import { type Imported, type ImportOptions, importFlow } from "../../../server/core/jeeflow";
import type { NodeInput } from "../../../server/core/jeeflow/context";

type Plain = Record<string, unknown>;

const kinds = ["start", "end", "decision", "fork", "join", "custom", "subProcess", "callActivity"];

/**
 * A jeeflow flow from paths such as `"start apply a end"`, or `"decision a if amount > 5"` for one
 * edge with a condition. An id that begins with a kind is of that kind; any other is a task for the
 * person of that name, and `apply` is the applicant's.
 */
export function draw(paths: string[], properties: Record<string, Plain> = {}, top: Plain = {}): Plain {
  const edges = paths.flatMap((path) => {
    const [route = "", expr] = path.split(/ if (.*)/s);
    const ids = route.split(" ");
    return ids
      .slice(1)
      .map((to, index) => ({ sourceNodeId: ids[index] ?? "", targetNodeId: to, properties: { expr } }));
  });
  const nodes = [...new Set(edges.flatMap((edge) => [edge.sourceNodeId, edge.targetNodeId]))].map((id) => {
    const kind = kinds.find((each) => id.startsWith(each));
    const assignee = id === "apply" ? "applicant" : id;
    return { id, type: `snaker:${kind ?? "task"}`, properties: { ...(!kind && { assignee }), ...properties[id] } };
  });
  return { name: "sample", nodes, edges, ...top };
}

export interface Result extends Imported {
  node(id: string): NodeInput | undefined;
  edges: string[];
  /** The messages of the differences, one a line. */
  said: string;
}

export function imported(content: unknown, options?: ImportOptions): Result {
  const result = importFlow(content, options);
  return {
    ...result,
    node: (id) => result.flow.nodes.find((node) => node.id === id),
    edges: result.flow.edges.map(({ from, to, when }) => `${from} ${to}${when ? ` if ${when}` : ""}`),
    said: result.differences.map(({ message }) => message).join("\n"),
  };
}

/** Imports a flow whose one approval, `review`, has these properties. */
export function withTask(properties: Plain, top?: Plain, options?: ImportOptions): Result {
  return imported(draw(["start apply review end"], { review: properties }, top), options);
}
