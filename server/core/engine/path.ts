import type { State } from "./state";

export interface Path {
  passed: string[];
  current: string[];
  edges: { from: string; to: string }[];
}

/** The way that the request really went, as it was recorded. */
export function pathOf({ trail, tokens }: State): Path {
  const visited = [...new Set(trail.map((visit) => visit.node))];
  const around = visited.filter((subprocess) => tokens.some(({ node }) => node.startsWith(`${subprocess}/`)));
  return {
    passed: visited.filter((node) => !around.includes(node)),
    current: [...new Set([...tokens.map((token) => token.node), ...around])],
    edges: trail.flatMap(({ node, took = [] }) => took.map((to) => ({ from: node, to }))),
  };
}
