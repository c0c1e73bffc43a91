import { useTranslations } from "next-intl";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { Section } from "@/app/_components/screen";
import type { Flow } from "@/server/core/definition/flow";
import type { FlowNode } from "@/server/core/definition/node";
import { Canvas, usePlan } from "../canvas/canvas";
import type { Mark } from "../canvas/context";
import type { Selection } from "../canvas/selection";
import { ChangeList, type Pair, type Side, sides, useMarking } from "./change-list";
import { type Change, type Differences, differencesOf } from "./differences";

/** Two diagrams side by side with what differs marked, and the same in words. */
export function Comparison({ before, after }: Pair): ReactNode {
  const t = useTranslations("design.versions");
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
      <Section title={t("changes")}>
        <ChangeList before={before} after={after} differences={differences} onFocus={setFocus} />
      </Section>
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

function idOf(change: Change<FlowNode> | undefined): string | undefined {
  return (change?.after ?? change?.before)?.id;
}
