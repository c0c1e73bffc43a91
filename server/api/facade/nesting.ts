import { dominatorsOf } from "../../core/definition/dominators";
import { shapeOf } from "../../core/definition/shape";
import { postOrder, reachable } from "../../core/definition/walk";
import type { Diagram } from "../../features/requests/detail/diagram";
import { nodeCaption } from "./captions";

/** Where the branches that leave each node close. */
type Closings = Map<string, string | undefined>;

/**
 * Reshapes a diagram so that jeeflow-ui can draw it. That viewer draws only nested blocks, each closing where its
 * branches meet, and garbles any other graph. So an edge that fits no block, such as a loop back, ends at a signpost: a
 * node whose title names the real target. Signposts and early ends get an edge, never taken, to where their block
 * closes.
 */
export function nested(diagram: Diagram): Diagram {
  const { start, next, previous } = shapeOf(diagram);
  if (start === undefined) return diagram;
  const order = postOrder([start], next).reverse();
  const ranks = new Map(order.map((id, rank) => [id, rank]));
  const leadsOn = (from: string, to: string): boolean => (ranks.get(from) ?? Infinity) < (ranks.get(to) ?? -1);
  const ends = diagram.nodes.filter(({ id, type }) => type === "end" && ranks.has(id)).map(({ id }) => id);
  const last = ends.pop();
  const meetings = order.filter((id) => id !== last && previous(id).filter((from) => leadsOn(from, id)).length > 1);
  const dominators = dominatorsOf(start, (id) => next(id).filter((to) => leadsOn(id, to)));
  const closings = closingsOf(dominators, meetings, start, last);

  // Nothing is drawn below an end, so an early one is a plain card.
  const nodes: Diagram["nodes"] = diagram.nodes.map((node) =>
    ends.includes(node.id) ? { ...node, type: "custom", title: `■ ${nodeCaption(node)}` } : node,
  );
  const stops = ends.map((id) => ({ id, closing: closings.get(id) }));
  const edges = diagram.edges.map((edge, index) => {
    const { from, to } = edge;
    const target = diagram.nodes.find(({ id }) => id === to);
    const closing = closings.get(from);
    const fits = to === closing || (leadsOn(from, to) && to !== last && !meetings.includes(to));
    if (fits || !target || !ranks.has(from)) return edge;

    const id = `/signpost${index}/${to}`;
    const title = `${leadsOn(from, to) ? "→" : "↩"} ${nodeCaption(target)}`;
    nodes.push({ id, type: "custom", title });
    stops.push({ id, closing });
    return { ...edge, to: id };
  });
  for (const { id, closing } of stops) if (closing) edges.push({ from: id, to: closing });
  return { nodes, edges: [...edges, ...shortcutsOf({ nodes, edges }, closings)] };
}

/** The node that an edge of the picture really leads to. */
export function beyondSignpost(id: string): string {
  return id.replace(/^\/signpost\d+\//, "");
}

/**
 * jeeflow-ui closes a fork at the nearest join, even an inner fork's. A direct edge makes the fork's own join the
 * nearest.
 */
function shortcutsOf(diagram: Diagram, closings: Closings): Diagram["edges"] {
  const { types, next } = shapeOf(diagram);
  const isJoin = (id: string): boolean => types.get(id) === "join";
  return [...closings].flatMap(([from, to]) =>
    types.get(from) === "fork" && to && isJoin(to) && [...reachable([from], next)].find(isJoin) !== to
      ? { from, to }
      : [],
  );
}

/**
 * Finds where each node's branches close. `meetings` are the nodes where branches meet, and those with the same
 * immediate dominator are drawn one after another below it.
 */
function closingsOf(
  dominators: Map<string, string>,
  meetings: string[],
  start: string,
  last: string | undefined,
): Closings {
  const below = (id: string): string[] => meetings.filter((meeting) => dominators.get(meeting) === id);
  const beyond = new Map([[start, last]]);
  const closings = new Map([[start, below(start)[0] ?? last]]);
  for (const [id, dominator] of dominators) {
    const peers = below(dominator);
    const following = peers[peers.indexOf(id) + 1] ?? beyond.get(dominator);
    beyond.set(id, following);
    closings.set(id, below(id)[0] ?? following);
  }
  return closings;
}
