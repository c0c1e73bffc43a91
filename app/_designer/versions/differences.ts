import { dequal } from "dequal";
import type { Field } from "@/server/core/definition/field";
import type { Edge, Flow } from "@/server/core/definition/flow";
import { type FlowNode, stepActions } from "@/server/core/definition/node";
import { isStep, rightAt } from "../form/rights";
import { type Detail, detailsOf, isReordered } from "./details";

/** An item that was added, removed or changed. */
export interface Change<Item> {
  /** Names the item in any version of the flow. */
  id: string;
  before?: Item;
  after?: Item;
  /** What differs within it, if it is on both sides. */
  details: Detail[];
}

export interface Differences {
  /** The flow's own properties. Like `fieldOrder`, it holds one change at most. */
  basics: Change<Flow>[];
  fields: Change<Field>[];
  fieldOrder: Change<Flow>[];
  nodes: Change<FlowNode>[];
  /** The decisions that try their branches in another order. */
  branchOrders: Change<FlowNode>[];
  edges: Change<Edge>[];
}

export function differencesOf(before: Flow, after: Flow): Differences {
  // Publishing fills in the owners, so a draft that names none changes nothing.
  const apart = ["form", "nodes", "edges", ...(before.owners && after.owners ? [] : ["owners"])];
  const basicsOf = (flow: Flow): object =>
    Object.fromEntries(Object.entries(flow).filter(([key]) => !apart.includes(key)));
  const details = detailsOf(stored(basicsOf(before)), stored(basicsOf(after)));
  const keysOf = ({ form }: Flow): string[] => form.map(({ key }) => key);
  const targetsOf = ({ edges }: Flow, id: string): string[] =>
    edges.flatMap(({ from, to }) => (from === id ? [to] : []));
  return {
    basics: details.length > 0 ? [{ id: "basics", before, after, details }] : [],
    fields: changes(before.form, after.form, ({ key }) => `field ${key}`, detailsOf),
    fieldOrder: isReordered(keysOf(before), keysOf(after)) ? [{ id: "order", before, after, details: [] }] : [],
    nodes: changes(before.nodes, after.nodes, ({ id }) => `node ${id}`, nodeDetails),
    branchOrders: after.nodes
      .filter(({ id, type }) => type === "decision" && isReordered(targetsOf(before, id), targetsOf(after, id)))
      .map((node) => ({ id: `order ${node.id}`, before: node, after: node, details: [] })),
    edges: changes(before.edges, after.edges, ({ from, to }) => `edge ${from}/${to}`),
  };
}

/** Names a change, or one detail of it, in the same way whichever two versions are compared. */
export function placeOf({ id }: Change<unknown>, detail?: Detail): string {
  const parts = detail?.path.map((part) => (typeof part === "object" ? part.id : part)) ?? [];
  return [id, ...parts, ""].join("\n");
}

export function placesIn(differences: Differences): string[] {
  return Object.values(differences).flatMap((list: Change<unknown>[]) =>
    list.flatMap((change) =>
      change.details.length > 0 ? change.details.map((detail) => placeOf(change, detail)) : placeOf(change),
    ),
  );
}

/** Items with the same id are paired in their order. */
function changes<Item extends object>(
  olds: Item[],
  news: Item[],
  idOf: (item: Item) => string,
  compare: (before: Item, after: Item) => Detail[] = () => [],
): Change<Item>[] {
  const unpaired = new Map<string, Item[]>();
  for (const item of olds) unpaired.set(idOf(item), [...(unpaired.get(idOf(item)) ?? []), item]);
  const present = news.flatMap((after): Change<Item>[] => {
    const id = idOf(after);
    const before = unpaired.get(id)?.shift();
    if (!before) return [{ id, after, details: [] }];
    const pair = [stored(before), stored(after)] as const;
    return dequal(...pair) ? [] : [{ id, before, after, details: compare(...pair) }];
  });
  return [...present, ...[...unpaired.values()].flat().map((before) => ({ id: idOf(before), before, details: [] }))];
}

/** Rights and actions are compared as they apply, so that a change reads "Read → Hidden" and not "Not set → Hidden". */
function nodeDetails(before: FlowNode, after: FlowNode): Detail[] {
  const named = [before, after].filter(isStep).flatMap(({ fields }) => Object.keys(fields ?? {}));
  const applied = (node: FlowNode): object => ({
    ...node,
    ...(isStep(node) && {
      fields: Object.fromEntries(named.map((key) => [key, rightAt(node, key)])),
      otherFields: rightAt(node),
    }),
    ...(node.type === "approval" && { actions: node.actions ?? stepActions }),
  });
  return detailsOf(applied(before), applied(after));
}

/** The item as it would be stored: without the properties that are `undefined`. */
function stored<Item>(item: Item): Item {
  return JSON.parse(JSON.stringify(item));
}
