import type { FlowNode } from "./node";
import { undoTargets } from "./service";

/** The named values of one request to a service: as expressions in a flow, or as what those came to. */
export interface Parts<Value> {
  input?: Record<string, Value>;
  params?: Record<string, Value>;
  query?: Record<string, Value>;
}

export const partNames = ["input", "params", "query"] as const;

/** Maps every value. The result has only the parts, whatever else `parts` holds. */
export function mapParts<From, To>(
  parts: Parts<From>,
  map: (value: From, name: string, part: keyof Parts<From>) => To,
): Parts<To> {
  const mapped: Parts<To> = {};
  for (const part of partNames) {
    const group = parts[part];
    if (group)
      mapped[part] = Object.fromEntries(Object.entries(group).map(([name, at]) => [name, map(at, name, part)]));
  }
  return mapped;
}

export function valuesIn<Value>(parts: Parts<Value> = {}): Value[] {
  return partNames.flatMap((part) => Object.values(parts[part] ?? {}));
}

/** The expressions of each of a step's undos, in order. An executor's undo has none. */
export function undoPartsOf(node: FlowNode): Parts<string>[] {
  return undoTargets(node).map((target) => ("executor" in target ? {} : target));
}

/**
 * Every group of named expressions in a node, under the name of its setting, such as `undo params`. The groups are the
 * node's own objects and not copies, since renaming edits them in place.
 */
export function expressionGroupsOf(node: FlowNode): [setting: string, group: Record<string, string>][] {
  if (node.type === "custom") return [["input", node.input]];
  if (!("call" in node)) return [];
  const groups = (prefix: string, parts: Parts<string> = {}): ReturnType<typeof expressionGroupsOf> =>
    partNames.flatMap((part) => (parts[part] ? [[prefix + part, parts[part]]] : []));
  return [
    ...groups("", node.call),
    ...groups("lookUp ", node.type === "command" ? node.lookUp : undefined),
    ...undoPartsOf(node).flatMap((parts) => groups("undo ", parts)),
    ["writes", node.writes ?? {}],
  ];
}
