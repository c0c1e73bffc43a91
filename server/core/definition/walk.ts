/** Walks over any directed graph. None recurses, so a long chain cannot overflow the stack. */

export type Next<Item> = (item: Item) => Iterable<Item>;

/** The roots and all that they lead to, nearest first. */
export function reachable<Item>(roots: Iterable<Item>, next: Next<Item>): Set<Item> {
  const found = new Set(roots);
  for (const item of found) for (const following of next(item)) found.add(following);
  return found;
}

/** Depth first, each item after all that it leads to, as far as cycles allow. */
export function postOrder<Item>(roots: Iterable<Item>, next: Next<Item>, seen = new Set<Item>()): Item[] {
  const finished: Item[] = [];
  const path: { item: Item; rest: Iterator<Item> }[] = [];

  function enter(item: Item): void {
    if (seen.has(item)) return;
    seen.add(item);
    path.push({ item, rest: next(item)[Symbol.iterator]() });
  }

  for (const root of roots) {
    enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const step = top.rest.next();
      if (step.done) {
        finished.push(top.item);
        path.pop();
      } else enter(step.value);
    }
  }
  return finished;
}

/** The same graph with every edge turned round. */
export function reversed<Item>(items: Iterable<Item>, next: Next<Item>): (item: Item) => Item[] {
  const sources = new Map<Item, Item[]>();
  for (const item of items) {
    for (const target of next(item)) {
      const known = sources.get(target);
      if (known) known.push(item);
      else sources.set(target, [item]);
    }
  }
  return (item) => sources.get(item) ?? [];
}

/** Each group of items that lead to one another, by Kosaraju's algorithm. */
export function cycles<Item>(roots: Iterable<Item>, next: Next<Item>): Item[][] {
  const items = postOrder(roots, next).reverse();
  const previous = reversed(items, next);
  const seen = new Set<Item>();
  return items.flatMap((item) => {
    const group = postOrder([item], previous, seen);
    return group.length > 1 || (group.length === 1 && previous(item).includes(item)) ? [group] : [];
  });
}
