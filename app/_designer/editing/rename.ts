import { simple as visit } from "acorn-walk";
import { klona } from "klona/json";
import { withSources } from "@/server/core/definition/draw";
import type { Flow } from "@/server/core/definition/flow";
import type { FlowNode } from "@/server/core/definition/node";
import { findingRulesOf } from "@/server/core/definition/node-settings";
import { expressionGroupsOf } from "@/server/core/definition/request-parts";
import { tableRulesOf } from "@/server/core/definition/table-rule";
import { treeOf } from "../condition/rows";

type Names = ReadonlyMap<string, string>;

/** `steps.quote`, or `steps["get-quote"]` for an id that is no plain word. */
export function stepSource(id: string): string {
  return /^[\p{L}_][\p{L}\d_]*$/u.test(id) ? `steps.${id}` : `steps[${JSON.stringify(id)}]`;
}

/** Gives nodes other ids, and has the edges and the expressions that name them follow. */
export function renamed<Part extends Pick<Flow, "nodes" | "edges" | "draws">>(part: Part, names: Names): Part {
  const idOf = (id: string): string => names.get(id) ?? id;
  return {
    ...part,
    ...(part.draws && { draws: part.draws.map((draw) => withSources(draw, (source) => reworded(source, names))) }),
    nodes: part.nodes.map((node) => ({ ...withInput(node, names), id: idOf(node.id) })),
    edges: part.edges.map((edge) => ({
      ...edge,
      from: idOf(edge.from),
      to: idOf(edge.to),
      ...(edge.when && { when: reworded(edge.when, names) }),
    })),
  };
}

function withInput(node: FlowNode, names: Names): FlowNode {
  const groupsOf = (of: FlowNode): Record<string, string>[] => [
    ...expressionGroupsOf(of).map(([, group]) => group),
    ...tableRulesOf(findingRulesOf(of)).flatMap(({ match = {}, covers = {} }) => [match, covers]),
  ];
  if (groupsOf(node).length === 0) return node;
  const copy = klona(node);
  for (const group of groupsOf(copy)) {
    for (const [name, source] of Object.entries(group)) group[name] = reworded(source, names);
  }
  return copy;
}

/** An expression that cannot be read is left as it is, for the checks to report. */
function reworded(source: string, names: Names): string {
  const tree = treeOf(source);
  const mentions: { start: number; end: number; text: string }[] = [];
  if (!tree) return source;
  visit(tree, {
    MemberExpression({ object, property, computed, start, end }) {
      if (object.type !== "Identifier" || object.name !== "steps") return;
      const key = property.type === "Literal" ? property.value : !computed && source.slice(property.start, end);
      // A step in a sub-process is named through it, as in `legal/review`.
      const [id = "", ...within] = String(key).split("/");
      const name = key ? names.get(id) : undefined;
      if (name !== undefined) mentions.push({ start, end, text: stepSource([name, ...within].join("/")) });
    },
  });
  return mentions
    .sort((left, right) => right.start - left.start)
    .reduce((whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end), source);
}
