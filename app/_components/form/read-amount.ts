/** How the person who is typing writes numbers. */
export interface NumberConventions {
  /** The languages of the screen and of the browser, in that order. */
  locales: readonly string[];
  /** The digits after the point that the field's currency has. Absent for a plain number. */
  digits?: number;
}

const ungrouped = /^\d*$/;
/** Digits with group separators: in threes, or as in India, where 1,20,000 is 120,000. */
const grouped = /^[1-9]\d{0,2}(?:([,. '’])(?:\d{2,3}\1)*\d{3})$/;

/**
 * What a typed number can mean, as plain decimal text: nothing if it is no number, and two things if the person has
 * to be asked. `1,200.50`, `1.200,50` and `12,50` can each mean one thing only, whoever types them.
 */
export function readAmount(typed: string, conventions: NumberConventions): string[] {
  const text = typed.normalize("NFKC").replace("。", ".").replace("−", "-").trim();
  const [byPoint, byComma] = [readWith(text, "."), readWith(text, ",")];
  if (byPoint === undefined || byComma === undefined || byPoint === byComma) return [byPoint ?? byComma ?? []].flat();

  // Only a single mark before three digits is left, as in 1,200 or 1.200.
  const [whole, fraction] = text.includes(",") ? [byPoint, byComma] : [byComma, byPoint];
  const isDecimalMark = conventions.locales.map((locale) => text.includes(decimalMarkOf(locale)));
  const { digits } = conventions;
  const fitsFraction = digits === undefined || digits >= 3;
  if (isDecimalMark.every(Boolean) && fitsFraction) return [fraction];
  // Assume a thousands separator only where that is the usual reading, since a wrong guess is off by a factor of 1,000.
  const isUsual = digits === undefined ? !isDecimalMark.some(Boolean) : !fitsFraction && !isDecimalMark[0];
  return isUsual ? [whole] : [whole, fraction];
}

function readWith(text: string, mark: "." | ","): string | undefined {
  const [whole = "", fraction = "", ...rest] = text.replace(/^[-+]/, "").split(mark);
  const isNumber = rest.length === 0 && ungrouped.test(fraction) && (ungrouped.test(whole) || grouped.test(whole));
  if (!isNumber || whole + fraction === "") return undefined;
  const sign = text.startsWith("-") ? "-" : "";
  return `${sign}${whole.replace(/\D/g, "").replace(/^0+/, "") || "0"}${fraction && `.${fraction}`}`;
}

function decimalMarkOf(locale: string): string {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: "latn" }).formatToParts(0.5);
  return parts.find(({ type }) => type === "decimal")?.value ?? ".";
}
