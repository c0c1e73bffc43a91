import { dequal } from "dequal";
import { type ReactNode, useState } from "react";
import { Input, Labelled, Select } from "@/app/_components/controls";
import type { Pair } from "@/app/_components/pairs-input";
import type { Flow } from "@/server/core/definition/flow";
import { ExpressionInput } from "../condition/expression-input";
import { useSubjects } from "../condition/subjects";
import type { Binding } from "./binding";
import { fieldLabels } from "./names";
import { type Setting, useWording } from "./parts";
import { ListSetting } from "./settings";

/** What a step sends: a name for each value, and where in the request the value comes from. */
export function InputSetting({
  flow,
  value,
  onChange,
  ...labelling
}: Setting<Record<string, string>> & { flow: Flow }): ReactNode {
  const { words } = useWording();
  // Two lines may share a name while one of them is being typed, which the flow itself cannot hold.
  const [typed, setTyped] = useState<Pair[]>([]);
  const lines = dequal(Object.fromEntries(typed), value) ? typed : Object.entries(value);
  const unsent = [...fieldLabels(flow).keys()].find((key) => !Object.values(value).includes(`form.${key}`));

  function change(changed: Pair[]): void {
    setTyped(changed);
    onChange(Object.fromEntries(changed));
  }

  return (
    <ListSetting
      {...labelling}
      value={lines}
      onChange={change}
      fresh={unsent ? [unsent, `form.${unsent}`] : ["", ""]}
      addLabel={words.addInput}
    >
      {(line) => (
        <Line {...line} flow={flow} isRepeated={lines.filter(([name]) => name === line.value[0]).length > 1} />
      )}
    </ListSetting>
  );
}

function Line({
  flow,
  isRepeated,
  value: [name, source],
  onChange,
}: Binding<Pair> & { flow: Flow; isRepeated: boolean }): ReactNode {
  const { labels, words } = useWording();
  const subjects = useSubjects(flow, { inFlow: true });
  const [wantsTyping, setTyping] = useState(false);
  const isTyped = wantsTyping || !subjects.has(source);
  const options = [...subjects].map(([value, { label }]) => ({ value, label }));

  function choose(chosen: string): void {
    setTyping(chosen === "");
    if (chosen !== "") onChange([name, chosen]);
  }

  return (
    <>
      <div className="grid grid-cols-2 gap-2">
        <Labelled label={labels.inputValue}>
          <Select
            value={isTyped ? "" : source}
            options={[...options, { value: "", label: words.expression }]}
            onChange={choose}
          />
        </Labelled>
        <Labelled label={labels.inputName} problem={isRepeated ? words.taken : undefined}>
          <Input value={name} onChange={(typed) => onChange([typed, source])} />
        </Labelled>
      </div>
      {isTyped && (
        <ExpressionInput
          inFlow
          label={labels.expression}
          flow={flow}
          value={source}
          onChange={(typed) => {
            setTyping(true);
            onChange([name, typed]);
          }}
        />
      )}
    </>
  );
}
