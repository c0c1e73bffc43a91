import { dequal } from "dequal";
import { type ReactNode, useState } from "react";
import { Input, Labelled, Select } from "@/app/_components/controls";
import type { Pair } from "@/app/_components/pairs-input";
import type { Flow } from "@/server/core/definition/flow";
import { ExpressionInput } from "../condition/expression-input";
import { type Place, useSubjects } from "../condition/subjects";
import type { Binding } from "./binding";
import { fieldLabels } from "./names";
import { type Setting, useWording } from "./parts";
import { ListSetting } from "./settings";

export type Named = Record<string, string>;

/** What the expressions of a setting may read. `inCall` is for those of a service step. */
export interface Reading {
  flow: Flow;
  inCall?: boolean;
}

/** What a step sends: a name for each value, and where in the request the value comes from. */
export function InputSetting(props: Setting<Named> & Reading & { addLabel?: string }): ReactNode {
  const { flow, inCall, addLabel, value, onChange, ...labelling } = props;
  const { labels, words } = useWording();
  const lines = useLines({ value, onChange });
  const unsent = [...fieldLabels(flow).keys()].find((key) => !Object.values(value).includes(`form.${key}`));
  const isRepeated = (name: string): boolean => lines.value.filter(([other]) => other === name).length > 1;
  return (
    <ListSetting
      {...labelling}
      {...lines}
      fresh={unsent ? [unsent, `form.${unsent}`] : ["", ""]}
      addLabel={addLabel ?? words.addInput}
    >
      {({ value: [name, source], onChange }) => (
        <SourceSetting
          {...{ flow, inCall }}
          label={labels.inputValue}
          value={source}
          onChange={(to) => onChange([name, to])}
        >
          <Labelled label={labels.inputName} problem={isRepeated(name) ? words.taken : undefined}>
            <Input value={name} onChange={(typed) => onChange([typed, source])} />
          </Labelled>
        </SourceSetting>
      )}
    </ListSetting>
  );
}

/** Named values as lines. Two lines may share a name while one of them is being typed, which the flow cannot hold. */
export function useLines({ value, onChange }: Binding<Named>): Binding<Pair[]> {
  const [typed, setTyped] = useState<Pair[]>([]);
  return {
    value: dequal(Object.fromEntries(typed), value) ? typed : Object.entries(value),
    onChange(lines) {
      setTyped(lines);
      onChange(Object.fromEntries(lines));
    },
  };
}

/** Where one value comes from: a field or a fact from the list, or any expression. `children` stand beside the list. */
export function SourceSetting(props: Setting<string> & Reading & { place?: Place; children?: ReactNode }): ReactNode {
  const { flow, inCall, label, value, onChange, children, place = { inFlow: true, inCall } } = props;
  const { labels, words } = useWording();
  const subjects = useSubjects(flow, place);
  const [wantsTyping, setTyping] = useState(false);
  const isTyped = wantsTyping || !subjects.has(value);
  const options = [...subjects].map(([value, { label }]) => ({ value, label }));

  function choose(chosen: string): void {
    setTyping(chosen === "");
    if (chosen !== "") onChange(chosen);
  }

  return (
    <>
      <div className={children ? "grid grid-cols-2 gap-2" : undefined}>
        <Labelled label={label}>
          <Select
            value={isTyped ? "" : value}
            options={[...options, { value: "", label: words.expression }]}
            onChange={choose}
          />
        </Labelled>
        {children}
      </div>
      {isTyped && (
        <ExpressionInput
          {...place}
          {...{ flow, value }}
          label={labels.expression}
          onChange={(typed) => {
            setTyping(true);
            onChange(typed);
          }}
        />
      )}
    </>
  );
}
