import type { Visibility } from "../../../core/visibility/visibility";
import type { Tx } from "../../../db/client/database";
import type { Definition } from "../../../runtime/definitions";
import { type Diagram, diagramOf } from "./diagram";

/** What it takes to draw a version for one reader. */
export interface FlowDrawing {
  name: string;
  title: string;
  category: string | null;
  diagram: Diagram;
  /**
   * The file that it was imported from. It is null if a condition reads a hidden field, since the condition and the
   * path taken would reveal the value.
   */
  original: unknown;
}

export async function drawingOf(tx: Tx, { id, graph }: Definition, visibility: Visibility): Promise<FlowDrawing> {
  const select = { name: true, title: true, category: true, original: true };
  const { original, ...labels } = await tx.processDefine.findUniqueOrThrow({ where: { id }, select });
  const hidesNothing = graph.flow.nodes.every((node) => visibility.choiceAt(node.id));
  return { ...labels, diagram: diagramOf(graph, visibility), original: hidesNothing ? original : null };
}
