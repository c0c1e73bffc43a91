import type { Sight } from "../../../core/visibility/sight";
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

export async function drawingOf(tx: Tx, { id, graph }: Definition, sight: Sight): Promise<FlowDrawing> {
  const select = { name: true, title: true, category: true, original: true };
  const { original, ...labels } = await tx.processDefine.findUniqueOrThrow({ where: { id }, select });
  const hidesNothing = graph.flow.nodes.every((node) => sight.choiceAt(node.id));
  return { ...labels, diagram: diagramOf(graph, sight), original: hidesNothing ? original : null };
}
