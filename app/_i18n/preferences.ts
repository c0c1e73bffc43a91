export const locales = ["en", "zh-CN"] as const;
export const themes = ["system", "light", "dark"] as const;

export type Locale = (typeof locales)[number];
export type Theme = (typeof themes)[number];

/** Kept in cookies, so that the first paint already has the right language and colours. */
export interface Preferences {
  locale: Locale;
  theme: Theme;
}

export function cookieOf(preference: keyof Preferences): string {
  return `assent-${preference}`;
}

/** The first of a browser's `Accept-Language` choices that Assent speaks. */
export function browserLocale(accepted: string): Locale {
  return /\b(en|zh)\b/i.exec(accepted)?.[1]?.toLowerCase() === "zh" ? "zh-CN" : "en";
}
