import type { Due } from "./due";
import type { FlowNode } from "./node";
import type { PeopleRule } from "./people-rule";

/** The rules by which a node finds people with nobody's help. */
export function findingRulesOf(node: FlowNode): PeopleRule[] {
  if (node.type !== "approval") return node.type === "copy" ? node.to : [];
  const { approvers, whenEmpty, deadline } = node;
  return [...approvers, ...(Array.isArray(whenEmpty) ? whenEmpty : []), ...(deadline?.escalateTo ?? [])];
}

/** Those, and the rules that say who may be picked. */
export function rulesOf(node: FlowNode): PeopleRule[] {
  return [...findingRulesOf(node), ...((node.type === "approval" && node.pick?.from) || [])];
}

/** When a node's wait ends, or its tasks are due. */
export function dueOf(node: FlowNode): Due | undefined {
  if (node.type === "timer") return node.until;
  return node.type === "approval" ? node.deadline?.due : undefined;
}
