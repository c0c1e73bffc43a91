import { useState } from "react";

export type Bind<Draft> = <Key extends keyof Draft>(
  key: Key,
) => { value: Draft[Key]; onChange: (value: Draft[Key]) => void };

/** What is being typed into a small form. `bind(key)` gives a control its `value` and `onChange`. */
export function useDraft<Draft extends object>(initial: Draft): [Draft, Bind<Draft>] {
  const [draft, setDraft] = useState(initial);
  const bind: Bind<Draft> = (key) => ({
    value: draft[key],
    onChange: (value) => setDraft((old) => ({ ...old, [key]: value })),
  });
  return [draft, bind];
}

/** An optional value as a list of none or one, which is what a `single` picker takes. */
export function listed(item: string | null | undefined): string[] {
  return item ? [item] : [];
}
