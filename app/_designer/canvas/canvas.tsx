import { MarkerType, type OnConnectEnd, Position, ReactFlow, useReactFlow } from "@xyflow/react";
import {
  type KeyboardEventHandler,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
} from "react";
import { Zoom } from "@/app/_components/diagram/canvas";
import type { Flow } from "@/server/core/definition/flow";
import { CanvasContext, type CanvasState } from "./context";
import { type Box, outlineOf, type Plan, planOf } from "./plan";
import { pointOf, type Selection } from "./selection";
import { type BoxNode, Card, Connector, type LineEdge, MergePoint } from "./shapes";
import { useWords } from "./words";

const nodeTypes = { card: Card, mergePoint: MergePoint };
const edgeTypes = { connector: Connector };
const arrow = { type: MarkerType.ArrowClosed, color: "var(--color-edge)", width: 14, height: 14 };
const themed = { colorScheme: "inherit" };

export function usePlan(flow: Flow): Plan {
  const outline = useMemo(() => JSON.stringify(outlineOf(flow)), [flow]);
  return useMemo(() => planOf(JSON.parse(outline)), [outline]);
}

interface Props extends Pick<CanvasState, "flow" | "marks" | "editing"> {
  plan: Plan;
  /** What to keep in view. */
  focus: Selection;
  frame: RefObject<HTMLDivElement | null>;
  label: string;
  onKeyDown?: KeyboardEventHandler<HTMLElement>;
}

/** Fills its parent, and draws only what is in view. */
export function Canvas({ flow, plan, marks, editing, focus, frame, label, onKeyDown }: Props): ReactNode {
  const words = useWords(flow);
  const canvas = { flow, words, marks, editing, nodes: new Map(flow.nodes.map((node) => [node.id, node])) };
  const nodes = useMemo(() => plan.boxes.map(nodeOf), [plan]);
  const edges = useMemo(() => edgesOf(plan), [plan]);

  // Let a new edge be dropped anywhere on a node. React Flow by itself accepts only the node's handle.
  const dropLine: OnConnectEnd = (event, { fromNode }) => {
    const { clientX = 0, clientY = 0 } = ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
    const to = document.elementFromPoint(clientX, clientY)?.closest(".react-flow__node-card")?.getAttribute("data-id");
    if (fromNode && to && to !== fromNode.id) editing?.onConnect(fromNode.id, to);
  };

  return (
    <CanvasContext value={canvas}>
      <ReactFlow
        ref={frame}
        aria-label={label}
        tabIndex={editing && 0}
        onKeyDown={onKeyDown}
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        onlyRenderVisibleElements
        minZoom={0.2}
        maxZoom={1.5}
        panOnScroll
        zoomOnDoubleClick={false}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        connectOnClick={false}
        onConnectEnd={dropLine}
        onEdgeClick={(_, { data }) => editing?.onSelect(data?.line.index)}
        onPaneClick={() => editing?.onSelect(undefined)}
        className="bg-canvas -outline-offset-2 [--xy-background-color:var(--color-canvas)]"
        style={themed}
      >
        <Zoom />
        <AutoPan plan={plan} focus={focus} frame={frame} />
      </ReactFlow>
    </CanvasContext>
  );
}

/** Sizes and handles are given, so that React Flow need not draw a card to learn them. */
function nodeOf(box: Box): BoxNode {
  const { id, x, y, width, height } = box;
  return {
    id,
    type: box.decision === undefined ? "card" : "mergePoint",
    position: { x, y },
    width,
    height,
    measured: { width, height },
    handles: [
      { type: "target", position: Position.Top, x: width / 2, y: 0 },
      { type: "source", position: Position.Bottom, x: width / 2, y: height },
    ],
    data: { box },
  };
}

function edgesOf({ lines }: Plan): LineEdge[] {
  return lines.map((line) => ({
    id: String(line.index ?? line.from),
    type: "connector",
    source: line.from,
    target: line.to,
    data: { line },
    domAttributes: { "aria-hidden": true },
    markerEnd: line.to.endsWith("/") ? undefined : arrow,
  }));
}

const margin = { x: 130, y: 70 };
const minOpeningZoom = 0.7;

/** Opens at the top, at a size that can be read, and then moves only to bring the focus into view. */
function AutoPan({ plan, focus, frame }: Pick<Props, "plan" | "focus" | "frame">): null {
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const hasOpened = useRef(false);

  const aim = useEffectEvent((x: number | undefined, y: number | undefined) => {
    const { clientWidth: width = 0, clientHeight: height = 0 } = frame.current ?? {};
    const view = hasOpened.current ? getViewport() : opening(plan, width);
    hasOpened.current = true;
    const shift = (at: number, room: number, margin: number): number =>
      Math.min(Math.max(at, margin), room - margin) - at;
    void setViewport({
      zoom: view.zoom,
      x: view.x + (x === undefined ? 0 : shift(view.x + x * view.zoom, width, margin.x)),
      y: view.y + (y === undefined ? 0 : shift(view.y + y * view.zoom, height, margin.y)),
    });
  });

  const { x, y } = pointOf(plan, focus) ?? {};
  useEffect(() => {
    if (viewportInitialized) aim(x, y);
  }, [viewportInitialized, x, y]);
  return null;
}

function opening({ boxes }: Plan, width: number): { x: number; y: number; zoom: number } {
  const reach = Math.max(1, ...boxes.flatMap((box) => [-box.x, box.x + box.width]));
  return { x: width / 2, y: 24, zoom: Math.max(minOpeningZoom, Math.min(1, (width / 2 - 16) / reach)) };
}
