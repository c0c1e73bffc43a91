import type { Point } from "@dagrejs/dagre";
import { centreOf, type Plan } from "./plan";

/** A node by its id, or an edge by its place in the flow. */
export type Selection = string | number | undefined;

const directions: Partial<Record<string, Point>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

export function pointOf({ boxes, lines }: Plan, selection: Selection): Point | undefined {
  if (typeof selection === "number") return lines.find(({ index }) => index === selection)?.labelAt;
  const box = boxes.find(({ id }) => id === selection);
  return box && centreOf(box);
}

/** Where an arrow key leads: to the nearest card or branch that way. Any other key leads nowhere. */
export function neighbourOf(plan: Plan, selection: Selection, key: string): Selection {
  const direction = directions[key];
  if (!direction) return undefined;
  const from = pointOf(plan, selection);
  if (!from) return plan.boxes[0]?.id;
  const places = [
    ...plan.boxes.flatMap((box) =>
      box.decision === undefined ? [{ place: box.id as Selection, ...centreOf(box) }] : [],
    ),
    ...plan.lines.flatMap(({ index, isBranch, labelAt }) => (isBranch ? [{ place: index, ...labelAt }] : [])),
  ];
  const ahead = places.flatMap(({ place, x, y }) => {
    const along = (x - from.x) * direction.x + (y - from.y) * direction.y;
    const across = Math.abs((x - from.x) * direction.y + (y - from.y) * direction.x);
    // Staying in a row matters more than staying in a column, so that going down skips no row.
    return along > 0 ? [{ place, distance: along + across * (direction.x === 0 ? 0.1 : 10) }] : [];
  });
  return ahead.sort((left, right) => left.distance - right.distance)[0]?.place ?? selection;
}
