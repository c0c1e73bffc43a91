import type { Next } from "./walk";

class Vertex<Item> {
  readonly sources: Vertex<Item>[] = [];
  /** Vertices whose semi-dominator this is, until their dominator is worked out. */
  readonly pending: Vertex<Item>[] = [];
  semi: Vertex<Item> = this;
  dominator: Vertex<Item> = this;
  /** The link in the algorithm's forest. `least` is the vertex with the lowest semi-dominator on the way up it. */
  ancestor?: Vertex<Item>;
  least: Vertex<Item> = this;

  constructor(
    readonly item: Item,
    readonly rank: number,
    readonly parent?: Vertex<Item>,
  ) {}
}

/**
 * For each item that the root leads to, the nearest other item that every path to it passes.
 * An item is listed after its dominator. This is Lengauer and Tarjan's algorithm, which stays
 * near-linear however tangled the loops are.
 */
export function dominatorsOf<Item>(root: Item, next: Next<Item>): Map<Item, Item> {
  const vertices = preOrder(root, next).slice(1);

  for (const vertex of vertices.toReversed()) {
    const parent = vertex.parent as Vertex<Item>;
    for (const source of vertex.sources) {
      const { semi } = leastAbove(source);
      if (semi.rank < vertex.semi.rank) vertex.semi = semi;
    }
    vertex.semi.pending.push(vertex);
    vertex.ancestor = parent;
    for (const waiting of parent.pending.splice(0)) {
      const least = leastAbove(waiting);
      waiting.dominator = least.semi.rank < waiting.semi.rank ? least : parent;
    }
  }
  for (const vertex of vertices) if (vertex.dominator !== vertex.semi) vertex.dominator = vertex.dominator.dominator;
  return new Map(vertices.map(({ item, dominator }) => [item, dominator.item]));
}

function preOrder<Item>(root: Item, next: Next<Item>): Vertex<Item>[] {
  const vertices = new Map<Item, Vertex<Item>>();
  const edges: [from: Vertex<Item> | undefined, to: Item][] = [[undefined, root]];
  for (let edge = edges.pop(); edge; edge = edges.pop()) {
    const [from, item] = edge;
    let vertex = vertices.get(item);
    if (!vertex) {
      vertex = new Vertex(item, vertices.size, from);
      vertices.set(item, vertex);
      for (const to of next(item)) edges.push([vertex, to]);
    }
    if (from) vertex.sources.push(from);
  }
  return [...vertices.values()];
}

/** The algorithm's EVAL, with path compression: the vertex with the lowest semi-dominator on the way up the forest. */
function leastAbove<Item>(vertex: Vertex<Item>): Vertex<Item> {
  const climbed: [lower: Vertex<Item>, upper: Vertex<Item>][] = [];
  for (let lower = vertex; lower.ancestor?.ancestor; lower = lower.ancestor) climbed.push([lower, lower.ancestor]);
  for (const [lower, upper] of climbed.reverse()) {
    if (upper.least.semi.rank < lower.least.semi.rank) lower.least = upper.least;
    lower.ancestor = upper.ancestor;
  }
  return vertex.least;
}
