import { type ReactNode, useState } from "react";
import { Labelled, Select } from "@/app/_components/controls";
import type { Edge, Flow } from "@/server/core/definition/flow";
import { useTitles } from "../canvas/words";
import { withCondition } from "../condition/branch-name";
import { ConditionEditor } from "../condition/condition-editor";
import type { Update } from "../draft/stage";
import { splits } from "../editing/blocks";
import { useParts, useWording } from "./parts";
import { FlagSetting, Fold, TextSetting } from "./settings";

export function EdgeSettings({ flow, update, edge }: { flow: Flow; update: Update; edge: Edge }): ReactNode {
  const { folds, help } = useWording();
  const titleOf = useTitles();
  const replace = (changed: Edge): void =>
    update((old) => ({ ...old, edges: old.edges.map((each) => (each === edge ? changed : each)) }));
  const part = useParts()({ value: edge, onChange: replace });
  const source = flow.nodes.find(({ id }) => id === edge.from)?.type;
  const [when, to] = [part("when"), part("to", "leadsTo")];
  const targets = new Map([[edge.to, edge.to], ...flow.nodes.map((node) => [node.id, titleOf(node)] as const)]);
  const unconditional = source === "fork" ? help.always : help.byDefault;

  // The diagram shows the label instead of the condition, so an existing label is shown right above the condition.
  const [isNamed] = useState(edge.label !== undefined);
  const name = <TextSetting {...part("label")} optional />;
  const route = (
    <>
      {!isNamed && name}
      <Labelled label={to.label}>
        <Select
          value={to.value}
          options={[...targets].map(([value, label]) => ({ value, label }))}
          onChange={to.onChange}
        />
      </Labelled>
    </>
  );
  if (!splits(source) && !edge.when && !edge.otherwise)
    return (
      <>
        {isNamed && name}
        {route}
      </>
    );
  return (
    <>
      {isNamed && name}
      {(!edge.otherwise || edge.when) && (
        <Labelled group label={when.label} help={edge.when ? undefined : unconditional}>
          <ConditionEditor
            inFlow
            flow={flow}
            value={when.value}
            onChange={(source) => replace(withCondition(edge, source))}
          />
        </Labelled>
      )}
      {((source === "fork" && !edge.when) || edge.otherwise) && <FlagSetting {...part("otherwise")} />}
      <Fold title={folds.route}>{route}</Fold>
    </>
  );
}
