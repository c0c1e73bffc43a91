import type { Due } from "./due";
import { type FlowNode, type NodeKind, type NodeType, nodeKinds, nodeSchema, type Times } from "./node";
import type { PeopleRule } from "./people-rule";

/** The kinds of node that show the form to someone, and so have rights to its fields. */
export type TypeWithRights = {
  [Node in FlowNode as Node["type"]]: "otherFields" extends keyof Node ? Node["type"] : never;
}[NodeType];

const typesWithRights = new Set<NodeType>(
  nodeSchema.options.filter(({ shape }) => "otherFields" in shape).map(({ shape }) => shape.type.value),
);

export function hasRights<Node extends FlowNode>(node: Node): node is Node & { type: TypeWithRights } {
  return typesWithRights.has(node.type);
}

/**
 * Whether a request stops at such a node until a person, the clock or a service moves it on. A start holds a request
 * only when it comes back, and a join only until the other branches arrive, so neither counts.
 */
export function waits(type: NodeType | undefined): boolean {
  return type !== undefined && type !== "start" && type !== "join" && nodeKinds[type].waitsFor !== undefined;
}

/** The rules by which a node finds people automatically: approvers, fallback, escalation or copy recipients. */
export function findingRulesOf(node: FlowNode): PeopleRule[] {
  return kindOf(node).rules?.(node) ?? [];
}

/** The rules by which a node finds people, and those that say who may be picked for it. */
export function rulesOf(node: FlowNode): PeopleRule[] {
  return [...findingRulesOf(node), ...(("pick" in node && node.pick?.from) || [])];
}

export function timesOf(node: FlowNode): Times {
  return kindOf(node).times?.(node) ?? {};
}

/** When a node's wait ends, or its tasks are due. */
export function dueOf(node: FlowNode): Due | undefined {
  const { until, deadline } = timesOf(node);
  return until ?? deadline;
}

function kindOf({ type }: FlowNode): NodeKind {
  return nodeKinds[type];
}
