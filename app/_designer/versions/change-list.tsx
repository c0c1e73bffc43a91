import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { Rows } from "@/app/_components/rows";
import type { Edge, Flow } from "@/server/core/definition/flow";
import type { FlowNode } from "@/server/core/definition/node";
import type { Mark } from "../canvas/context";
import { useTitles, useWords } from "../canvas/words";
import { useDetailWords } from "./detail-words";
import { type Change, type Differences, placeOf } from "./differences";

export const sides = ["before", "after"] as const;
export type Side = (typeof sides)[number];
export type Pair = Record<Side, Flow>;

const tones = { added: "good", removed: "bad", changed: "warn" } as const;

export function useMarking(): (change: Pick<Change<unknown>, Side>) => Mark {
  const t = useTranslations("design.versions");
  return ({ before, after }) => {
    const kind = before ? (after ? "changed" : "removed") : "added";
    return { tone: tones[kind], text: t(kind) };
  };
}

interface Props extends Pair {
  differences: Differences;
  /** A warning to show beside the change at one of `placesIn(differences)`. */
  warningAt?: (place: string) => string | undefined;
  onFocus?: (node: string | undefined) => void;
}

/** What differs between two flows, in words. */
export function ChangeList({ differences, warningAt, onFocus, ...flows }: Props): ReactNode {
  const t = useTranslations("design");
  const markOf = useMarking();
  const titleOf = useTitles();
  const words = { before: useWords(flows.before), after: useWords(flows.after) };
  const { basics, fields, fieldOrder, nodes, branchOrders, edges } = differences;
  const detailOf = useDetailWords(
    [flows.before, flows.after],
    [...basics, ...nodes].flatMap(({ details }) => details),
  );

  function warning(place: string): ReactNode {
    const text = warningAt?.(place);
    return text && <Badge tone="bad">{text}</Badge>;
  }

  function row(
    change: Change<unknown>,
    title: ReactNode,
    summary?: string,
    of: "field" | "other" = "other",
  ): ReactNode {
    const { tone, text } = markOf(change);
    const lines = change.details.map((detail) => (
      <p key={placeOf(change, detail) + (detail.before === undefined)}>
        {detailOf(detail, of)} {warning(placeOf(change, detail))}
      </p>
    ));
    return (
      <li key={change.id} className="px-3 py-2">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="min-w-0 font-medium">{title}</span>
          <Badge tone={tone}>{text}</Badge>
          {lines.length === 0 && warning(placeOf(change))}
        </div>
        <div className="space-y-0.5 text-xs wrap-anywhere text-muted">{lines.length > 0 ? lines : summary}</div>
      </li>
    );
  }

  /** The item's text on each side that has it, once if the two are the same. */
  function said<Item>(change: Change<Item>, say: (item: Item, side: Side) => string): string {
    const texts = [...new Set(sides.flatMap((side) => (change[side] ? [say(change[side], side)] : [])))];
    return texts.length > 1 ? texts.map((text) => text || "—").join(" → ") : texts.join();
  }

  function lineOf(edge: Edge, side: Side): string {
    const [from = "", to = ""] = [edge.from, edge.to].map((id) => {
      const node = flows[side].nodes.find((each) => each.id === id);
      return node ? titleOf(node) : id;
    });
    return t("canvas.lineBetween", { from, to });
  }

  function conditionOf(edge: Edge, side: Side): string {
    const condition = (edge.when || edge.otherwise) && words[side].edge(edge);
    return [edge.label, condition].filter(Boolean).join(": ");
  }

  function stepRow(change: Change<FlowNode>): ReactNode {
    const title = said(change, titleOf);
    const link = onFocus && (
      <button type="button" className="hover:underline" onClick={() => onFocus((change.after ?? change.before)?.id)}>
        {title}
      </button>
    );
    return row(
      change,
      link ?? title,
      said(change, (node, side) => words[side].node(node).filter(Boolean).join(", ")),
    );
  }

  const rows = [
    ...basics.map((change) => row(change, t("stages.basics"))),
    ...fields.map((change) =>
      row(change, t("versions.field", { label: said(change, ({ label }) => label) }), "", "field"),
    ),
    ...fieldOrder.map((change) => row(change, t("versions.fieldOrder"))),
    ...nodes.map(stepRow),
    ...branchOrders.map((change) => row(change, t("versions.branchOrder", { title: said(change, titleOf) }))),
    ...edges.map((change) => row(change, said(change, lineOf), said(change, conditionOf))),
  ];
  return rows.length === 0 ? <p className="text-muted">{t("versions.same")}</p> : <Rows>{rows}</Rows>;
}
