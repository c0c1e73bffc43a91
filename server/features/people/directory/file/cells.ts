import type { Person } from "../../../../core/engine/world";
import { plain } from "./header";

/** A cell as a person reads it: without odd spaces, or the marks that make a spreadsheet keep `007` as text. */
export function tidy(cell: string): string {
  return cell
    .normalize("NFC")
    .replace(/[\u200B\u2060\uFEFF]/g, "")
    .replace(/[^\S\n]+/g, " ")
    .trim()
    .replace(/^="(.*)"$|^'(\d+)$/, "$1$2")
    .replace(/^([1-9])[.,](\d+)E\+(\d+)$/, wholeNumber);
}

/** `1.003E+03` still has every digit of 1003. `1.23E+11` has lost some, so it stays as it is and is refused. */
function wholeNumber(text: string, first: string, decimals: string, exponent: string): string {
  const places = Number(exponent);
  const isWhole = decimals.length >= places && /^0*$/.test(decimals.slice(places));
  return isWhole ? first + decimals.slice(0, places) : text;
}

/** Whether a cell explicitly says "none", which clears a value. An empty cell leaves the value as it is. */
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

function vocabulary<Value>(...meanings: [Value, string][]): (text: string) => Value | undefined {
  const words = new Map(meanings.flatMap(([value, names]) => names.split(" ").map((name) => [name, value] as const)));
  return (text) => words.get(plain(idIn(text)) || text);
}

const yes = "yes y true t 1 x on ✓ ✔ √ 是 对";
const no = "no n false f 0 off ✗ ✘ × 否 不是";

export const yesOrNo = vocabulary([true, yes], [false, no]);

export const isEmployed = vocabulary(
  [true, `${yes} active enabled employed current probation onleave 在职 启用 正常 正式 试用 试用期 实习 已激活 待离职`],
  [
    false,
    `${no} inactive disabled deactivated terminated left resigned retired former 离职 已离职 停用 已停用 禁用 已禁用 退休`,
  ],
);

export const accessLevel = vocabulary<Person["access"]>(
  ["member", "member 成员 普通成员"],
  ["designer", "designer 设计者 流程设计者"],
  ["administrator", "administrator admin 管理员"],
);

/** A Chinese name is written family name first, with no space. */
export function fullName(given: string, family: string): string {
  return /^\p{Script=Han}+$/u.test(family + given) ? family + given : `${given} ${family}`.trim();
}
