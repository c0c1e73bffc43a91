const maxLength = 40;

/** A key that reads like the label, in the label's own script: `costCentre`, or `报销金额`. */
export function keyFrom(label: string, taken: readonly string[]): string {
  const [first = "field", ...rest] =
    label
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  const joined = [first, ...rest.map((word) => word.replace(/^./u, (initial) => initial.toUpperCase()))].join("");
  // Keep only the characters that are valid both in a field key and in an expression's identifier.
  const letters = joined.match(/(?=\p{ID_Continue})[\p{L}\p{N}]/gu) ?? [];
  const stem = letters
    .slice(0, maxLength)
    .join("")
    .replace(/^(?=\p{N}|$)/u, "_");

  let key = stem;
  for (let number = 2; taken.includes(key) || key in Object.prototype; number++) key = stem + number;
  return key;
}
