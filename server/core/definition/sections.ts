import type { Field } from "./field";

/** The keys of the fields under the sections that `isHidden` picks. A section reaches up to the next one. */
export function fieldsInHiddenSections(form: readonly Field[], isHidden: (section: string) => boolean): string[] {
  let hiding = false;
  return form.flatMap(({ key, type }) => {
    if (type === "section") hiding = isHidden(key);
    return hiding && type !== "section" ? key : [];
  });
}
