import { type ReactNode, useState } from "react";
import { Input, Labelled, Select } from "@/app/_components/controls";
import { Picker } from "@/app/_components/picker";
import type { Field } from "@/server/core/definition/field";
import type { Flow } from "@/server/core/definition/flow";
import { useVocabulary, type Vocabulary } from "../draft/vocabulary";
import { type Binding, orEmpty, orNone } from "./binding";
import { type Setting, useParts, useWording } from "./parts";

/** The value of the option to type another name. It is a control character, so that it clashes with no real name. */
const another = "\n";

interface OneOfProps extends Setting<string> {
  labels: ReadonlyMap<string, string>;
}

/** One name from a list, or any other, since a flow may name what does not exist yet. */
export function OneOfSetting({ value, onChange, labels, ...labelling }: OneOfProps): ReactNode {
  const { words } = useWording();
  const [isTyped, setTyped] = useState(false);
  const options = new Map([["", words.choose], [value, value || words.choose], ...labels, [another, words.another]]);
  return (
    <Labelled {...labelling}>
      {isTyped ? (
        <Input autoFocus value={value} onChange={onChange} onBlur={() => setTyped(false)} />
      ) : (
        <Select
          value={value}
          options={[...options].map(([value, label]) => ({ value, label }))}
          onChange={(name) => (name === another ? setTyped(true) : onChange(name))}
        />
      )}
    </Labelled>
  );
}

export function NameSetting({ among, ...setting }: Setting<string> & { among: keyof Vocabulary }): ReactNode {
  const names = useVocabulary()?.[among] ?? [];
  return <OneOfSetting {...setting} labels={new Map(names.map((name) => [name, name]))} />;
}

/** The labels of the fields that hold a value, by key. */
export function fieldLabels({ form }: Flow, types?: readonly Field["type"][]): Map<string, string> {
  const fitting = form.filter(({ type }) => types?.includes(type) ?? type !== "section");
  return new Map(fitting.map(({ key, label }) => [key, label]));
}

interface NamesProps extends Setting<string[] | undefined> {
  known: readonly string[];
  labelOf?: (name: string) => string;
}

/** Several names from a list. What is typed can be picked too. */
export function NamesSetting({ label, help, known, labelOf = String, ...binding }: NamesProps): ReactNode {
  const [text, setText] = useState("");
  const sought = text.trim();
  const found = known.filter((name) => labelOf(name).toLowerCase().includes(sought.toLowerCase()));
  const choices = sought === "" || found.includes(sought) ? found : [...found, sought];
  return (
    <Labelled label={label} help={help}>
      <Picker {...orNone(binding)} choices={choices} labelOf={labelOf} onSearch={setText} />
    </Labelled>
  );
}

export function InterceptorSettings(binding: Binding<Flow["interceptors"]>): ReactNode {
  const part = useParts()(orEmpty(binding));
  const known = useVocabulary()?.interceptors ?? [];
  return (
    <>
      <NamesSetting {...part("before", "interceptorsBefore")} known={known} />
      <NamesSetting {...part("after", "interceptorsAfter")} known={known} />
    </>
  );
}
