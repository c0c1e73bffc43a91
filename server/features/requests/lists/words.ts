// Text is split here, since PostgreSQL's own parser takes a whole Chinese sentence for one word.

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}`;
const runs = new RegExp(String.raw`([${unspaced}]+)|\p{N}{1,24}|(?:(?![${unspaced}])[\p{L}\p{M}]){1,24}`, "gu");
const shortNumber = /^\d{1,4}$/;

/** The words that a text is found by. Scripts without spaces are indexed as overlapping pairs of characters. */
export function wordsIn(text: string): string[] {
  const words: string[] = [];
  for (const [run, isUnspaced] of runsIn(text)) {
    if (isUnspaced) for (const pair of pairsIn(run)) words.push(pair);
    else words.push(run);
  }
  return words;
}

/** The search word for a request's number. It begins with "#", so no form text can produce it. */
export function wordFor(number: string): string {
  return `#${number.toLowerCase()}`;
}

/** A `tsquery` for texts that have every word of this one. It is empty if there are none. */
export function queryFor(text: string): string {
  // "INV-42" may be a request's number or an invoice's, but does not mean every "invoice" with a 42 in it.
  const isNumber = /^[\p{L}\p{M}\p{N}]+-\d+$/u.test(text);
  // A trailing ".00" is dropped from the query, so that "500.00" also finds a plain number or a yen amount stored as
  // 500.
  const terms = runsIn(text.replace(/(?<=\d)\.0+(?=\s|$)/g, "")).flatMap(({ 0: run, 1: isUnspaced, index, input }) => {
    if (shortNumber.test(run) && /\d\.$/.test(input.slice(Math.max(index - 2, 0), index))) return anyScale(run);
    const pairs = isUnspaced ? pairsIn(run).slice(0, -1) : [];
    if (pairs.length > 0) return pairs;
    return shortNumber.test(run) || (isNumber && !isUnspaced) ? run : `${run}:*`;
  });
  const query = [...new Set(terms)].join(" & ");
  return isNumber ? `${wordFor(text)} | ${query}` : query;
}

/** The digits after a point, with any number of trailing zeros: 899.4 is also written 899.40 and 899.400. */
function anyScale(fraction: string): string {
  const digits = fraction.replace(/(?<=\d)0+$/, "");
  const spellings = Array.from({ length: 5 - digits.length }, (_, zeros) => digits + "0".repeat(zeros));
  return `(${spellings.join(" | ")})`;
}

function runsIn(text: string): RegExpExecArray[] {
  const folded = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|(?<=\d),(?=\d{3})/g, "")
    .normalize("NFC")
    .toLowerCase();
  return [...folded.matchAll(runs)];
}

function pairsIn(run: string): string[] {
  return [...run].map((character, place, all) => character + (all[place + 1] ?? ""));
}
