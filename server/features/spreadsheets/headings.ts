import { plain } from "../../core/spreadsheet/cell";

export interface Headed {
  key: string;
  label: string;
  /** Other headings that mean the same, such as the label in another language. */
  aliases?: string[];
}

/**
 * The field that each heading names by its label, key or alias. Close matches are made first, so "Price (USD)" goes to
 * the field with that label, and to "Price" only if there is none. No field is given to two headings.
 */
export function matchHeadings<Field extends Headed>(
  headings: string[],
  fields: readonly Field[],
): (Field | undefined)[] {
  const matched: (Field | undefined)[] = headings.map(() => undefined);
  for (const simplify of [(text: string) => text.trim(), folded, plain]) {
    const free = fields.filter((field) => !matched.includes(field));
    const byName = new Map<string, Field[]>();
    for (const field of free) {
      for (const name of new Set([field.label, field.key, ...(field.aliases ?? [])].map(simplify))) {
        byName.set(name, [...(byName.get(name) ?? []), field]);
      }
    }
    for (const [place, heading] of headings.entries()) {
      const name = simplify(heading);
      const named = name && !matched[place] ? (byName.get(name) ?? []) : [];
      const field = named.length === 1 ? named[0] : named.find(({ key }) => key === name);
      if (field && !matched.includes(field)) matched[place] = field;
    }
  }
  return matched;
}

function folded(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_*'\u200B\uFEFF]/g, "");
}
