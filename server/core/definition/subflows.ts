import type { Flow } from "./flow";
import type { Subflows } from "./graph";
import { limits } from "./limits";
import type { FlowNode } from "./node";

type SubprocessNode = Extract<FlowNode, { type: "subprocess" }>;

/** Why a sub-process cannot be inlined. */
export interface SubflowFault {
  id: string;
  flow: string;
  cause: "missing" | "recursive" | "tooDeep" | "tooLarge";
}

/**
 * Walks the tree of sub-processes, level by level. It stops at recursion and at the limits, so it
 * ends soon whatever `find` gives.
 */
export function gatherSubflows(
  root: Flow,
  find: (node: SubprocessNode, id: string) => Flow | undefined,
): { subflows: Subflows; faults: SubflowFault[] } {
  const subflows = new Map<string, Flow>();
  const faults: SubflowFault[] = [];
  const pending = [{ flow: root, prefix: "", callers: [root.name] }];
  let nodes = root.nodes.length;
  let edges = root.edges.length;
  const keys = new Set(root.form.map((field) => field.key));

  for (const { flow, prefix, callers } of pending) {
    for (const node of flow.nodes) {
      if (node.type !== "subprocess") continue;
      const id = prefix + node.id;
      const barred = callers.includes(node.flow) ? "recursive" : callers.length > limits.subprocessDepth && "tooDeep";
      const child = barred ? undefined : find(node, id);
      if (!child) {
        faults.push({ id, flow: node.flow, cause: barred || "missing" });
        continue;
      }
      subflows.set(id, child);
      nodes += child.nodes.length + 1;
      edges += child.edges.length;
      for (const field of child.form) keys.add(field.key);
      if (nodes > limits.nodes || edges > limits.edges || keys.size > limits.fields) {
        return { subflows, faults: [...faults, { id, flow: node.flow, cause: "tooLarge" }] };
      }
      pending.push({ flow: child, prefix: `${id}/`, callers: [...callers, node.flow] });
    }
  }
  return { subflows, faults };
}

/** The flows that a flow runs, at every depth. Those not found are left out, for `checkFlow` to report. */
export function subflowsOf(flow: Flow, find: (name: string, version?: number) => Flow | undefined): Subflows {
  return gatherSubflows(flow, (node) => find(node.flow, node.version)).subflows;
}

/** `subflowsOf` for an asynchronous source. Each name and version is loaded once, one at a time. */
export async function loadSubflows(
  flow: Flow,
  load: (name: string, version?: number) => Promise<Flow | undefined>,
): Promise<Subflows> {
  const loaded = new Map<string, Flow | undefined>();
  for (;;) {
    const wanted = new Map<string, [string, number | undefined]>();
    const subflows = subflowsOf(flow, (name, version) => {
      const key = `${version}:${name}`;
      if (!loaded.has(key)) wanted.set(key, [name, version]);
      return loaded.get(key);
    });
    if (wanted.size === 0) return subflows;
    for (const [key, [name, version]] of wanted) loaded.set(key, await load(name, version));
  }
}
