import { createContext, use } from "react";
import type { Tone } from "@/app/_components/badge";
import type { Flow } from "@/server/core/definition/flow";
import type { FlowNode } from "@/server/core/definition/node";
import type { Selection } from "./selection";
import type { Words } from "./words";

/** A badge on a node or an edge, such as that it has a problem or was added. */
export interface Mark {
  tone: Tone;
  text: string;
}

export interface Editing {
  selection: Selection;
  onSelect: (selection: Selection) => void;
  /** Offers what can be added after a node or on an edge, beside the button that asked. */
  onAdd: (place: string | number, anchor: Element) => void;
  onConnect: (from: string, to: string) => void;
}

/**
 * What nodes and edges show. It is passed by context, so that React Flow gets new props only when the layout changes.
 */
export interface CanvasState {
  flow: Flow;
  nodes: ReadonlyMap<string, FlowNode>;
  words: Words;
  marks: ReadonlyMap<Selection, Mark>;
  /** Absent when the canvas is read-only. */
  editing?: Editing;
}

export const CanvasContext = createContext<CanvasState | undefined>(undefined);

export function useCanvas(): CanvasState {
  return use(CanvasContext) as CanvasState;
}
