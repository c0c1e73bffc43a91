import type { NodeType } from "@/server/core/definition/node";

interface Link {
  from: string;
  to: string;
}

/** How slow a step is. `share` runs from 0 to 1, which is the slowest. */
export interface Heat {
  share: number;
  text: string;
  href: string;
}

/** A flow's shape and, for a request, where it has been. */
export interface DiagramProps {
  drawing: {
    nodes: { id: string; type: NodeType; title?: string }[];
    edges: (Link & { label?: string; when?: string })[];
  };
  path?: { passed: string[]; current: string[]; edges: Link[] };
  /** The nodes that have an incident. */
  stuck?: string[];
  /** Whether the request ended short of an end node. */
  cutShort?: boolean;
  heat?: Map<string, Heat>;
}

export type Progress = "ahead" | "passed" | "current" | "stuck" | "stopped";

export interface Scene {
  nodes: {
    id: string;
    type: NodeType;
    title?: string;
    /** The title of the sub-process that the node runs in, or closes. */
    within?: string;
    progress: Progress;
    heat?: Heat;
  }[];
  edges: (Link & { label?: string; taken: boolean })[];
}

/** `legal` for the step `legal/review`, and for the join `legal/` that closes the sub-process. */
function callerOf(id: string): string {
  return id.split("/").slice(0, -1).join("/");
}

/** The nodes and edges to draw. A sub-process's start is merged into its own node, and its ends into its exit. */
export function sceneOf({ drawing, path, stuck = [], cutShort, heat }: DiagramProps): Scene {
  const byId = new Map(drawing.nodes.map((node) => [node.id, node]));
  function folded(id: string): string {
    const caller = callerOf(id);
    const type = caller && byId.get(id)?.type;
    return type === "start" ? caller : type === "end" ? `${caller}/` : id;
  }
  const fold = <Each extends Link>(link: Each): Each => ({ ...link, from: folded(link.from), to: folded(link.to) });
  const taken = path?.edges.map(fold) ?? [];

  function progressAt(id: string): Progress {
    if (stuck.includes(id)) return "stuck";
    if (path?.current.some((node) => node === id || node.startsWith(`${id}/`))) return "current";
    const passed = path?.passed.includes(id);
    const reached = passed || taken.some(({ to }) => to === id);
    if (cutShort && reached && byId.get(id)?.type !== "end" && !taken.some(({ from }) => from === id)) return "stopped";
    return passed ? "passed" : "ahead";
  }

  return {
    nodes: drawing.nodes
      .filter(({ id }) => folded(id) === id)
      .map(({ id, type, title }) => {
        const caller = byId.get(callerOf(id));
        return { id, type, title, within: caller?.title ?? caller?.id, progress: progressAt(id), heat: heat?.get(id) };
      }),
    edges: drawing.edges
      .map(fold)
      .filter(({ from, to }) => from !== to)
      .map(({ from, to, label, when }) => ({
        from,
        to,
        label: label ?? when?.replaceAll("form.", ""),
        taken: taken.some((edge) => edge.from === from && edge.to === to),
      })),
  };
}
