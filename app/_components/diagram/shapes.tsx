import {
  BaseEdge,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
} from "@xyflow/react";
import clsx from "clsx";
import {
  Clock,
  Code,
  Flag,
  GitFork,
  type LucideIcon,
  Merge,
  Play,
  Search,
  Send,
  Split,
  UserRoundCheck,
  Workflow,
  Zap,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { NodeType } from "@/server/core/definition/node";
import { Link } from "../link";
import { curveThrough, isControlNode, labelSize, type PlacedNode, type RoutedEdge } from "./arrange";
import type { Progress } from "./scene";

export type StepNode = Node<{ step: PlacedNode }>;
export type RouteEdge = Edge<{ route: RoutedEdge }>;

export const icons: Record<NodeType, LucideIcon> = {
  start: Play,
  end: Flag,
  approval: UserRoundCheck,
  decision: Split,
  fork: GitFork,
  join: Merge,
  copy: Send,
  timer: Clock,
  subprocess: Workflow,
  custom: Code,
  query: Search,
  command: Zap,
};

const looks: Record<Progress, string> = {
  ahead: "border-edge text-muted",
  passed: "border-accent text-accent",
  current: "border-busy text-busy ring-4 ring-busy/20",
  stuck: "border-bad text-bad ring-4 ring-bad/20",
  stopped: "border-bad text-bad",
};

export function Step({ data: { step } }: NodeProps<StepNode>): ReactNode {
  const t = useTranslations("diagram");
  const Icon = icons[step.type];
  const kind = t(`kinds.${step.type}`);
  const small = isControlNode(step.type);
  const { within, progress, heat } = step;
  const title = step.id.endsWith("/") ? t("endOf", { title: within ?? "" }) : (step.title ?? (small ? kind : step.id));
  const standing = progress === "ahead" ? undefined : t(`progress.${progress}`);
  return (
    <div
      title={title}
      className={clsx(
        "pointer-events-auto flex size-full items-center gap-2 border bg-surface px-2.5",
        small ? "justify-center rounded-full text-xs" : "rounded-lg",
        within && "border-dashed",
        heat ? "border-edge text-ink" : looks[progress],
      )}
      style={
        heat && { background: `color-mix(in oklab, var(--color-heat) ${10 + 90 * heat.share}%, var(--color-surface))` }
      }
    >
      <Handle type="target" position={Position.Top} className="invisible" />
      <Icon className={clsx(small && "size-3.5")} />
      <div className="min-w-0">
        <p className={clsx("truncate", !small && "font-medium text-ink")}>{title}</p>
        <p className={small ? "sr-only" : "truncate text-xs"}>
          {[heat?.text ?? standing ?? kind, within].filter(Boolean).join(" · ")}
        </p>
      </div>
      {heat && <Link href={heat.href} aria-label={`${title}: ${heat.text}`} className="absolute inset-0 rounded-lg" />}
      <Handle type="source" position={Position.Bottom} className="invisible" />
    </div>
  );
}

export function Route({ data, markerEnd, style }: EdgeProps<RouteEdge>): ReactNode {
  if (!data) return null;
  const { points, label, labelAt, taken } = data.route;
  return (
    <>
      <BaseEdge path={curveThrough(points)} markerEnd={markerEnd} style={style} />
      {label && (
        <EdgeLabelRenderer>
          <span
            title={label}
            className={clsx(
              "pointer-events-auto absolute -translate-1/2 truncate rounded bg-canvas px-1 text-xs",
              taken ? "text-accent" : "text-muted",
            )}
            style={{ left: labelAt.x, top: labelAt.y, maxWidth: labelSize.width }}
          >
            {label}
          </span>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
