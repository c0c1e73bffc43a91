import { useMessages, useTranslations } from "next-intl";
import { Children, type ReactNode, useMemo, useRef, useState } from "react";
import { Badge } from "@/app/_components/badge";
import { Row, Rows } from "@/app/_components/rows";
import { Section } from "@/app/_components/screen";
import { knows } from "@/app/_i18n/error-text";
import type { Edge, Flow } from "@/server/core/definition/flow";
import type { FlowNode } from "@/server/core/definition/node";
import type { Mark } from "../canvas/board";
import { Canvas, usePlan } from "../canvas/canvas";
import type { Selection } from "../canvas/selection";
import { useTitles, useWords } from "../canvas/words";
import { type Change, type Differences, differencesOf } from "./differences";

type Side = "before" | "after";
type Pair = Record<Side, Flow>;

const sides = ["before", "after"] as const;
const tones = { added: "good", removed: "bad", changed: "warn" } as const;

function useMarking(): (change: Pick<Change<unknown>, Side>) => Mark {
  const t = useTranslations("design.versions");
  return ({ before, after }) => {
    const kind = before ? (after ? "changed" : "removed") : "added";
    return { tone: tones[kind], text: t(kind) };
  };
}

/** Two diagrams side by side with what differs marked, and the same in words. */
export function Comparison({ before, after }: Pair): ReactNode {
  const differences = useMemo(() => differencesOf(before, after), [before, after]);
  const [focus, setFocus] = useState<string>();
  return (
    <>
      <div className="grid gap-3 md:grid-cols-2">
        {sides.map((side) => (
          <Marked
            key={side}
            side={side}
            flow={{ before, after }[side]}
            differences={differences}
            focus={focus ?? idOf(differences.nodes[0])}
          />
        ))}
      </div>
      <ChangeList before={before} after={after} differences={differences} onFocus={setFocus} />
    </>
  );
}

function Marked({
  side,
  flow,
  differences,
  focus,
}: {
  side: Side;
  flow: Flow;
  differences: Differences;
  focus: Selection;
}): ReactNode {
  const t = useTranslations("design.versions");
  const markOf = useMarking();
  const marks = new Map<Selection, Mark>([
    ...differences.nodes.map((change) => [change[side]?.id, markOf(change)] as const),
    ...differences.edges.flatMap((change) =>
      change[side] ? [[flow.edges.indexOf(change[side]), markOf(change)] as const] : [],
    ),
  ]);
  return (
    <div className="isolate h-[28rem] overflow-hidden rounded-lg border">
      <Canvas frame={useRef(null)} label={t(side)} flow={flow} plan={usePlan(flow)} marks={marks} focus={focus} />
    </div>
  );
}

function ChangeList({
  differences,
  onFocus,
  ...flows
}: Pair & { differences: Differences; onFocus: (id?: string) => void }): ReactNode {
  const t = useTranslations("design");
  const { settings, design } = useMessages();
  const markOf = useMarking();
  const titleOf = useTitles();
  const words = { before: useWords(flows.before), after: useWords(flows.after) };

  function row(title: ReactNode, change: Pick<Change<unknown>, Side>, facts: string[] = []): ReactNode {
    const { tone, text } = markOf(change);
    return <Row title={title} badges={<Badge tone={tone}>{text}</Badge>} facts={facts} />;
  }

  /** Each property by its label, with both values where they are short enough to read. */
  function details<Item extends object>(
    { before, after, keys }: Change<Item>,
    labels: Record<string, string>,
  ): string[] {
    return keys.map((key) => {
      const values = [before, after].map((item) => (item as Record<string, unknown>)[key] ?? "—");
      if (values.some((value) => typeof value === "object")) return labels[key] ?? key;
      const choices: Record<string, string> = knows(settings.choices, key) ? settings.choices[key] : {};
      const shown = values.map((value) => (value === true ? "✓" : (choices[String(value)] ?? String(value))));
      return `${labels[key] ?? key}: ${shown.join(" → ")}`;
    });
  }

  /** What the card or line says on each side that has it, once if that is the same. */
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

  const stepOf = (node: FlowNode, side: Side): string => words[side].node(node).filter(Boolean).join(", ");
  const basics = details({ ...flows, keys: differences.settings }, settings.labels);
  const rows = Children.toArray([
    basics.length > 0 && row(t("stages.basics"), flows, basics),
    ...differences.fields.map((change) => {
      const label = said(change, (field) => field.label);
      return row(t("versions.field", { label }), change, details(change, design.versions.parts));
    }),
    differences.areFieldsReordered && row(t("versions.fieldOrder"), flows),
    ...differences.nodes.map((change) => {
      const title = (
        <button type="button" className="hover:underline" onClick={() => onFocus(idOf(change))}>
          {said(change, titleOf)}
        </button>
      );
      return row(title, change, [...details(change, settings.labels), said(change, stepOf)]);
    }),
    ...differences.reordered.map((node) => row(t("versions.branchOrder", { title: titleOf(node) }), flows)),
    ...differences.edges.map((change) => row(said(change, lineOf), change, [said(change, conditionOf)])),
  ]);
  return (
    <Section title={t("versions.changes")}>
      {rows.length === 0 ? <p className="text-muted">{t("versions.same")}</p> : <Rows>{rows}</Rows>}
    </Section>
  );
}

function idOf(change: Change<FlowNode> | undefined): string | undefined {
  return (change?.after ?? change?.before)?.id;
}
