import type { Point } from "@dagrejs/dagre";
import {
  arrange,
  curveThrough,
  isControlNode,
  type PlacedNode,
  type Size,
  type Spacing,
} from "@/app/_components/diagram/arrange";
import type { Flow } from "@/server/core/definition/flow";
import type { NodeType } from "@/server/core/definition/node";
import { blocksOf, idsOf, splits } from "../editing/blocks";

/** The parts of a flow that its layout depends on. Most edits leave these unchanged, and so need no new layout. */
export interface Outline {
  nodes: { id: string; type: NodeType }[];
  edges: { from: string; to: string; index: number; isBranch: boolean }[];
}

/** A node's card or, with `decision`, the place where that decision's branches meet. */
type LayoutNode = { id: string; type: NodeType; decision?: undefined } | { id: string; decision: string };

/** `index` is the edge's index in `flow.edges`. The line that leaves a merge point is no edge, and has none. */
interface Link {
  from: string;
  to: string;
  index?: number;
  isBranch?: boolean;
}

export type Box = PlacedNode<LayoutNode>;
export type Line = Link & { path: string; labelAt: Point };

export interface Plan {
  boxes: Box[];
  lines: Line[];
}

const button = { width: 22, height: 22 };
export const branchSize = { width: 190, height: 54 };

const roomy: Spacing<LayoutNode, Link> = {
  node(node) {
    if (node.decision !== undefined) return button;
    return isControlNode(node.type) ? { width: 140, height: 30 } : { width: 216, height: 68 };
  },
  label: ({ index, isBranch }) => (isBranch ? branchSize : index === undefined ? undefined : button),
};

export function outlineOf({ nodes, edges }: Flow): Outline {
  const types = new Map(nodes.map(({ id, type }) => [id, type]));
  return {
    nodes: [...types].map(([id, type]) => ({ id, type })),
    edges: edges
      .map(({ from, to, label, when }, index) => ({
        from,
        to,
        index,
        isBranch: splits(types.get(from)) || Boolean(label || when),
      }))
      .filter(({ from, to }) => types.has(from) && types.has(to)),
  };
}

/** Lays out the canvas. The start node is centred at `x` 0, so that the diagram does not slide sideways as it grows. */
export function planOf(outline: Outline): Plan {
  const { nodes, edges } = arrange(withMergePoints(outline), roomy);
  const start = nodes.find((box) => "type" in box && box.type === "start");
  const moved = <Each extends Point>(point: Each): Each => ({ ...point, x: point.x - (start ? centreOf(start).x : 0) });
  const boxes = new Map(nodes.map((box) => [box.id, moved(box)]));

  // Half the height of each row, by the row's middle.
  const rows = new Map<number, number>();
  const widen = (y: number, size?: Size): unknown => rows.set(y, Math.max(rows.get(y) ?? 0, (size?.height ?? 0) / 2));
  for (const box of nodes) widen(centreOf(box).y, box);
  for (const edge of edges) widen(edge.labelAt.y, roomy.label(edge));

  const lines = edges.map(({ points, labelAt, ...link }) => {
    const course = between(boxes.get(link.from) as Box, points.map(moved), boxes.get(link.to) as Box, rows);
    return { ...link, path: curveThrough(course), labelAt: moved(labelAt) };
  });
  return { boxes: [...boxes.values()], lines };
}

export function centreOf({ x, y, width, height }: Point & Size): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** A line that runs down goes straight through each row, and bends only between rows, where there is no card. */
function between(from: Box, points: Point[], to: Box, rows: ReadonlyMap<number, number>): Point[] {
  if (to.y <= from.y) return points;
  const [top, bottom] = [from.y + from.height, to.y];
  const course = [centreOf(from), ...points.slice(1, -1), centreOf(to)].flatMap(({ x, y }) => {
    const half = rows.get(y) ?? 0;
    const inner = Math.max(half - 12, 0);
    return [-half, -inner, inner, half].map((offset) => ({ x, y: y + offset }));
  });
  const [first, last] = [
    { x: centreOf(from).x, y: top },
    { x: centreOf(to).x, y: bottom },
  ];
  const inside = course.filter(({ y }) => y > top && y < bottom);
  return [
    first,
    { ...first, y: top + 4 },
    ...inside.filter(({ y }) => y > top + 4 && y < bottom - 8),
    { ...last, y: bottom - 8 },
    last,
  ];
}

/** Adds a merge point where a decision's branches meet. The flow has no node there, but the canvas needs a "+". */
function withMergePoints(outline: Outline): { nodes: LayoutNode[]; edges: Link[] } {
  const blockAt = blocksOf(outline);
  const nodes: LayoutNode[] = [...outline.nodes];
  const edges: Link[] = outline.edges.map((edge) => ({ ...edge }));
  const decisions = idsOf(outline, "decision").map((decision) => ({ decision, ...blockAt(decision) }));
  // Inner blocks first. A merge point's id is its decision's plus a slash, which no node's id can hold.
  for (const { decision, ids, next } of decisions.sort((left, right) => left.ids.size - right.ids.size)) {
    const arriving = edges.filter(({ from, to }) => to === next && ids.has(from.replace(/\/$/, "")));
    if (next === undefined || arriving.length < 2) continue;
    const id = `${decision}/`;
    for (const edge of arriving) edge.to = id;
    nodes.push({ id, decision });
    edges.push({ from: id, to: next });
  }
  return { nodes, edges };
}
