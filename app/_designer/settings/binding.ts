/** A value, and the way to replace it. Controls take these two as props. */
export interface Binding<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

/** One property of an object. Setting it to `undefined` removes it. */
export function partOf<Whole extends object, Key extends keyof Whole>(
  { value, onChange }: Binding<Whole>,
  key: Key,
): Binding<Whole[Key]> {
  return {
    value: value[key],
    onChange(part) {
      const changed = { ...value, [key]: part };
      if (part === undefined) delete changed[key];
      onChange(changed);
    },
  };
}

/** Binds an optional object: an absent one reads as `{}`, and an empty one is stored as absent. */
export function orEmpty<Whole extends object>({
  value,
  onChange,
}: Binding<Whole | undefined>): Binding<Partial<Whole>> {
  return {
    value: value ?? {},
    onChange: (whole) => onChange(Object.keys(whole).length > 0 ? (whole as Whole) : undefined),
  };
}

/** Binds an optional list: an absent one reads as `[]`, and an empty one is stored as absent. */
export function orNone<Item>({ value, onChange }: Binding<Item[] | undefined>): Binding<Item[]> {
  return { value: value ?? [], onChange: (items) => onChange(items.length > 0 ? items : undefined) };
}
