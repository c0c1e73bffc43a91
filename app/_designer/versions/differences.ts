import { dequal } from "dequal";
import type { Field } from "@/server/core/definition/field";
import type { Edge, Flow } from "@/server/core/definition/flow";
import type { FlowNode } from "@/server/core/definition/node";

/** An item that was added, removed or changed. */
export interface Change<Item> {
  before?: Item;
  after?: Item;
  /** The properties that differ, if it is on both sides. */
  keys: string[];
}

export interface Differences {
  /** The flow's own properties. */
  settings: string[];
  fields: Change<Field>[];
  nodes: Change<FlowNode>[];
  edges: Change<Edge>[];
  areFieldsReordered: boolean;
  /** The decisions that try their branches in another order. */
  reordered: FlowNode[];
}

export function differencesOf(before: Flow, after: Flow): Differences {
  // Publishing fills in the owners, so a draft that names none changes nothing.
  const apart = ["form", "nodes", "edges", ...(before.owners && after.owners ? [] : ["owners"])];
  const keysOf = ({ form }: Flow): string[] => form.map(({ key }) => key);
  const targetsOf = ({ edges }: Flow, id: string): string[] =>
    edges.flatMap(({ from, to }) => (from === id ? [to] : []));
  return {
    settings: differingKeys(before, after).filter((key) => !apart.includes(key)),
    fields: changes(before.form, after.form, ({ key }) => key),
    nodes: changes(before.nodes, after.nodes, ({ id }) => id),
    edges: changes(before.edges, after.edges, ({ from, to }) => `${from}/${to}`),
    areFieldsReordered: isReordered(keysOf(before), keysOf(after)),
    reordered: after.nodes.filter(
      ({ id, type }) => type === "decision" && isReordered(targetsOf(before, id), targetsOf(after, id)),
    ),
  };
}

/** Items of one name are paired in their order. */
function changes<Item extends object>(olds: Item[], news: Item[], nameOf: (item: Item) => string): Change<Item>[] {
  const unpaired = new Map<string, Item[]>();
  for (const item of olds) unpaired.set(nameOf(item), [...(unpaired.get(nameOf(item)) ?? []), item]);
  const present = news.map((after) => {
    const before = unpaired.get(nameOf(after))?.shift();
    return { before, after, keys: before ? differingKeys(before, after) : [] };
  });
  const removed = [...unpaired.values()].flat().map((before) => ({ before, keys: [] }));
  return [...present.filter(({ before, keys }) => !before || keys.length > 0), ...removed];
}

function differingKeys<Item extends object>(before: Item, after: Item): string[] {
  const stored = (item: Item): Record<string, unknown> => JSON.parse(JSON.stringify(item));
  const [left, right] = [stored(before), stored(after)];
  return Object.keys({ ...left, ...right }).filter((key) => !dequal(left[key], right[key]));
}

function isReordered(olds: string[], news: string[]): boolean {
  const shared = (names: string[], others: string[]): string[] =>
    [...new Set(names)].filter((name) => others.includes(name));
  return !dequal(shared(olds, news), shared(news, olds));
}
