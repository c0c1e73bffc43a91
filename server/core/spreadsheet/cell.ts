/** A cell as a file holds it. Only a workbook has numbers. Its dates are given as ISO text. */
export type Cell = string | number;

/** A cell as a person reads it: without odd spaces, or the marks that make a spreadsheet keep `007` as text. */
export function tidy(cell: string): string {
  if (/^\w[\w.,@-]*(?: [\w.,@-]+)*$/.test(cell)) return cell;
  return cell
    .normalize("NFC")
    .replace(/[\u200B\u2060\uFEFF]/g, "")
    .replace(/[^\S\n]+/g, " ")
    .trim()
    .replace(/^="(.*)"$|^'(\d+$|(?=[-=+@－＝＋＠]))/, "$1$2")
    .replace(/^([1-9])[.,](\d+)E\+(\d+)$/, wholeNumber);
}

/** `1.003E+03` still has every digit of 1003. `1.23E+11` has lost some, so it stays as it is and is refused. */
function wholeNumber(text: string, first: string, decimals: string, exponent: string): string {
  const places = Number(exponent);
  const isWhole = decimals.length >= places && /^0*$/.test(decimals.slice(places));
  return isWhole ? first + decimals.slice(0, places) : text;
}

export function isFilled(cell: Cell | undefined): boolean {
  return typeof cell === "number" || /[^\s\u200B\u2060]/.test(cell ?? "");
}

/** Whether a cell explicitly says "none". */
export function isNone(text: string): boolean {
  return /^(-+|—+|–|\/|n\/a|none|null|无|暂无|空)$/i.test(text);
}

/** What is left where a formula failed, or where a long number was rounded to `1.23E+11`. */
export function isSpoilt(text: string): boolean {
  return /^(#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|#+)|\d([.,]\d+)?E\+\d+)$/.test(text);
}

/** An id that went through a number column comes out as `1001.0` or `1,001`, and a Chinese keyboard types `１００１`. */
export function idIn(text: string): string {
  const narrow = text.normalize("NFKC");
  const number = /^(\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:[.,]0{1,2})?$/.exec(narrow)?.[1];
  return number?.replace(/\D/g, "") ?? (/^[\w@.-]+$/.test(narrow) ? narrow : text);
}

export function listIn(text: string, separators: RegExp): string[] {
  return isNone(text) ? [] : text.split(separators).flatMap((item) => item.trim() || []);
}

/** Drops case, spacing, punctuation and notes in brackets: `E-mail (work) *` is `email`. */
export function plain(text: string): string {
  return text
    .slice(0, 200)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\(.*?\)/g, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Makes a function that looks a word up. Each meaning lists its words, separated by spaces. */
export function vocabulary<Value>(...meanings: [Value, string][]): (text: string) => Value | undefined {
  const words = new Map(meanings.flatMap(([value, names]) => names.split(" ").map((name) => [name, value] as const)));
  return (text) => words.get(text) ?? words.get(plain(idIn(text)) || text);
}

export const yesWords = "yes y true t 1 x on ✓ ✔ √ 是 对 ja wahr oui vrai";
export const noWords = "no n false f 0 off ✗ ✘ × 否 不是 nein falsch non faux";

export const yesOrNo = vocabulary([true, yesWords], [false, noWords]);
