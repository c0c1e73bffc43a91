import { parseFlow } from "../../server/core/definition/checks";
import type { Flow } from "../../server/core/definition/flow";

const endpoint = { connection: "erp", path: "/call" };

const defaults: Record<string, object> = {
  start: {},
  end: {},
  decision: {},
  fork: {},
  join: {},
  approval: { approvers: [{ type: "manager" }] },
  copy: { to: [{ type: "manager" }] },
  subprocess: { flow: "child" },
  query: { call: endpoint },
  command: { call: endpoint, undo: endpoint },
};

/**
 * A flow drawn as paths: `"start > fork > a > join > end; fork > b > join"`. A node's id begins with
 * its type, or else it is an approval. A decision's edges get a condition, and `nodes` adds settings, or another type, by id.
 */
export function sketch(
  paths: string,
  nodes: Record<string, { type?: string; [setting: string]: unknown }> = {},
  rest: object = {},
): Flow {
  const walks = paths.split(";").map((path) => path.split(">").map((id) => id.trim()));
  return parseFlow({
    format: 1,
    name: "sketch",
    title: "Sketch",
    nodes: [...new Set(walks.flat())].map((id) => {
      const type = nodes[id]?.type ?? Object.keys(defaults).find((each) => id.startsWith(each)) ?? "approval";
      return { id, type, ...defaults[type], ...nodes[id] };
    }),
    edges: walks.flatMap((ids) =>
      ids.slice(1).map((to, index) => {
        const from = ids[index];
        return { from, to, when: from?.startsWith("decision") ? "true" : undefined };
      }),
    ),
    ...rest,
  });
}
