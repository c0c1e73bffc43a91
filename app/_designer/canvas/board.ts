import { createContext, use } from "react";
import type { Tone } from "@/app/_components/badge";
import type { Flow } from "@/server/core/definition/flow";
import type { FlowNode } from "@/server/core/definition/node";
import type { Selection } from "./selection";
import type { Words } from "./words";

/** A word on a card or a line, such as that it has a problem or was added. */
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

/** What cards and lines show. It comes this way so that React Flow is handed only a new layout. */
export interface Board {
  flow: Flow;
  nodes: ReadonlyMap<string, FlowNode>;
  words: Words;
  marks: ReadonlyMap<Selection, Mark>;
  /** Absent where the flow is only looked at. */
  editing?: Editing;
}

export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  return use(BoardContext) as Board;
}
