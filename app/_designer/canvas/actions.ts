import { useTranslations } from "next-intl";
import { isControlNode } from "@/app/_components/diagram/arrange";
import { toast } from "@/app/_components/toasts";
import type { Flow } from "@/server/core/definition/flow";
import type { Update } from "../draft/stage";
import { unusedName } from "../editing/draft";
import { addBranch, connect, type Insertion, insert, type Spot, spotAfter } from "../editing/insert";
import { copyOf, type Piece } from "../editing/pieces";
import { removeEdge, removeNode } from "../editing/remove";
import type { Selection } from "./selection";

/** The edits to the graph, as the canvas, its keys and the panel all make them. */
export interface Actions {
  copied(): Piece | undefined;
  /** Where a new step would go: on the selected edge, or after the selected node and its block. */
  spotAt(place: Selection): Spot;
  add(place: Selection, piece: Piece): void;
  addBranch(id: string): void;
  connect(from: string, to: string): void;
  /** Copies a node and its block to the clipboard, and returns whether it could. */
  copy(place: Selection): boolean;
  remove(place: Selection): void;
}

/** Outlives the page's components, so that a step can be pasted into another draft. */
let clipboard: Piece | undefined;

export function useActions(flow: Flow, update: Update, select: (selection: Selection) => void): Actions {
  const t = useTranslations("design.canvas");
  const titled = useTitling();
  const edgeAt = (place: Selection): Spot => (typeof place === "number" ? flow.edges.slice(place, place + 1) : []);
  const spotAt = (place: Selection): Spot => (typeof place === "string" ? spotAfter(flow, place) : edgeAt(place));

  function show({ flow: grown, id }: Insertion): void {
    update(() => titled(grown, flow));
    select(id);
  }

  return {
    copied: () => clipboard,
    spotAt,
    add(place, piece) {
      const spot = spotAt(place);
      if (spot.length > 0) show(insert(flow, spot, piece));
    },
    addBranch: (id) => show({ flow: addBranch(flow, id), id }),
    connect: (from, to) => show(connect(flow, from, to)),
    copy(place) {
      const piece = typeof place === "string" ? copyOf(flow, place) : undefined;
      if (!piece) return false;
      clipboard = piece;
      toast(t("copied"));
      return true;
    },
    remove(place) {
      const [edge] = edgeAt(place);
      const rest = typeof place === "string" ? removeNode(flow, place) : edge ? removeEdge(flow, edge) : flow;
      if (rest === flow) return;
      update(() => rest);
      select((edge ?? flow.edges.find(({ to }) => to === place))?.from);
    },
  };
}

/** Gives each new step a title, such as "Approval 2", since approvers would otherwise be shown its id. */
function useTitling(): (flow: Flow, before: Flow) => Flow {
  const t = useTranslations("diagram.kinds");
  return (flow, before) => {
    const old = new Set(before.nodes.map(({ id }) => id));
    const titles = new Set(flow.nodes.map(({ title = "" }) => title));
    const nodes = flow.nodes.map((node) => {
      if (old.has(node.id) || node.title || isControlNode(node.type)) return node;
      const title = unusedName(`${t(node.type)} 1`, titles);
      titles.add(title);
      return { ...node, title };
    });
    return { ...flow, nodes };
  };
}
