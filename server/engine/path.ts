import type { State } from "./state";

export interface Path {
  passed: string[];
  current: string[];
  edges: { from: string; to: string }[];
}

/** The way that the request really went, as it was recorded. */
export function pathOf({ trail, tokens }: State): Path {
  return {
    passed: [...new Set(trail.map((visit) => visit.node))],
    current: [...new Set(tokens.map((token) => token.node))],
    edges: trail.flatMap(({ node, took = [] }) => took.map((to) => ({ from: node, to }))),
  };
}
