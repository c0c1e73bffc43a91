import { MarkerType, Panel, ReactFlow, useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useMemo } from "react";
import { IconButton } from "../button";
import { arrange, compact } from "./arrange";
import { type DiagramProps, sceneOf } from "./scene";
import { Route, type RouteEdge, Step, type StepNode } from "./shapes";
import "@xyflow/react/dist/base.css";

const nodeTypes = { step: Step };
const edgeTypes = { route: Route };
const fit = { maxZoom: 1, padding: "24px" } as const;

export default function Canvas(props: DiagramProps): ReactNode {
  const t = useTranslations("diagram");
  const arrangement = useMemo(() => arrange(sceneOf(props), compact), [props]);

  const nodes = arrangement.nodes.map((step): StepNode => {
    const { id, x, y, width, height } = step;
    return { id, type: "step", position: { x, y }, width, height, data: { step } };
  });
  const edges = arrangement.edges.map((route, index): RouteEdge => {
    const color = route.taken ? "var(--color-accent)" : "var(--color-edge)";
    return {
      id: String(index),
      type: "route",
      source: route.from,
      target: route.to,
      data: { route },
      domAttributes: { "aria-hidden": true },
      style: { stroke: color, strokeWidth: 1.5 },
      markerEnd: { type: MarkerType.ArrowClosed, color, width: 14, height: 14 },
    };
  });

  return (
    <figure
      aria-label={t("title")}
      className="max-h-[min(44rem,70dvh)] min-h-64 overflow-hidden rounded-lg border bg-canvas [--xy-background-color:transparent]"
      style={{ height: arrangement.height + 48 }}
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        fitView
        fitViewOptions={fit}
        minZoom={0.1}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        preventScrolling={false}
        style={{ colorScheme: "inherit" }}
      >
        <Zoom />
      </ReactFlow>
    </figure>
  );
}

export function Zoom(): ReactNode {
  const t = useTranslations("diagram");
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  return (
    <Panel position="top-right" className="m-2 flex flex-col rounded-md border bg-surface">
      <IconButton icon={Plus} label={t("zoomIn")} onClick={() => zoomIn()} />
      <IconButton icon={Minus} label={t("zoomOut")} onClick={() => zoomOut()} />
      <IconButton icon={Maximize} label={t("fit")} onClick={() => fitView(fit)} />
    </Panel>
  );
}
