export type DifferenceCode =
  | "NO_EFFECT"
  | "RENAMED"
  | "GRAPH_REPAIRED"
  | "FIRST_TASK"
  | "TASK_TYPE"
  | "UNKNOWN_PERSON"
  | "APPROVERS"
  | "EXTENSION"
  | "COUNTERSIGN"
  | "CONDITION"
  | "FORM"
  | "FIELD_RIGHTS"
  | "ACTIONS"
  | "TIME"
  | "SUBPROCESS"
  | "BUSINESS_TABLE"
  | "HOUSE_RULES";

/** A place where the imported flow behaves otherwise than in jeeflow. */
export interface Difference {
  code: DifferenceCode;
  /** Names the nodes that it is about. */
  message: string;
  /** Set when it is about exactly one node. */
  node?: string;
}

export function quoted(names: Iterable<string>): string {
  return Array.from(names, (name) => `"${name}"`).join(", ");
}

/** Collects differences. What holds for several nodes is said once. */
export class Differences {
  private readonly byMessage = new Map<string, { code: DifferenceCode; nodes: Set<string> }>();

  add(code: DifferenceCode, message: string, node?: string): void {
    const entry = this.byMessage.get(message) ?? { code, nodes: new Set() };
    if (node !== undefined) entry.nodes.add(node);
    this.byMessage.set(message, entry);
  }

  noEffect(keys: string[], node?: string): void {
    for (const key of keys) this.add("NO_EFFECT", `The setting "${key}" has no effect.`, node);
  }

  list(): Difference[] {
    return Array.from(this.byMessage, ([message, { code, nodes }]) => ({
      code,
      message: nodes.size === 0 ? message : `At ${quoted(nodes)}: ${message}`,
      ...(nodes.size === 1 && { node: [...nodes][0] }),
    }));
  }
}
