import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/** The encodings that a text file without a byte order mark may be in. */
export const encodings = [
  "utf-8",
  "gb18030",
  "big5",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "shift_jis",
  "euc-kr",
  "macintosh",
  "utf-16le",
] as const;

export type Encoding = (typeof encodings)[number];

/** Decodes a file, or returns `undefined` if it is not valid in `encoding`. A byte order mark overrules `encoding`. */
export function decodeText(bytes: Uint8Array, encoding = "utf-8"): string | undefined {
  const text = legacyHookDecode(bytes, encoding);
  return text.includes("\uFFFD") || text.includes("\0") ? undefined : text;
}
