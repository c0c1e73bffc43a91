import type { Locale } from "../locale";

/** One sentence in each language. */
export type Wording = Record<Locale, string>;

export function wording(en: string, zh: string): Wording {
  return { en, "zh-CN": zh };
}
