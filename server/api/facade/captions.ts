import terms from "../../core/terms/en.json";
import type { Diagram } from "../../features/requests/detail/diagram";

const seldomTitled = ["start", "end", "decision", "fork", "join"];

export function nodeCaption({ id, type, title }: Diagram["nodes"][number]): string {
  return title ?? (seldomTitled.includes(type) ? terms.nodeKinds[type] : id);
}

/** A condition that the reader may not see is not in the diagram, and its branch has no caption. */
export function edgeCaption({ from, label, when }: Diagram["edges"][number], { nodes, edges }: Diagram): string {
  const isDefault =
    nodes.some(({ id, type }) => id === from && type === "decision") &&
    edges.some((edge) => edge.from === from && edge.when !== undefined);
  return label ?? when ?? (isDefault ? "Otherwise" : "");
}
