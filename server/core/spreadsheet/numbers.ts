import { Exact } from "../definition/decimal";
import { CellFault } from "./cell-fault";

export type DecimalMark = "." | ",";

/** A number as it was written, taken apart. */
interface Written {
  /** With its points and commas. */
  digits: string;
  negative: boolean;
  /** The power of ten to multiply by, as for `%` or `E-03`. */
  shift: number;
  currency?: string;
}

const currencySign = String.raw`[A-Z]{0,3}\p{Sc}|[A-Z]{3}|[元円]|人民币|zł|kr\.?|Kč|Ft|Fr\.|R`;
const written = new RegExp(
  String.raw`^([-+]?) ?(${currencySign})? ?([-+]?) ?([.,]?\d[\d.,]*)(?:[eE]([-+]?\d{1,2}))? ?([%万亿])? ?(${currencySign})? ?(-?)$`,
  "u",
);
const shifts: Record<string, number> = { "%": -2, 万: 4, 亿: 8 };

/** Digits in groups of three, or as in India, of two and then three. */
const grouped = { ".": /^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?$/, ",": /^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?$/ };

function takeApart(cell: string): Written | undefined {
  const text = cell
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))/g, "");
  // Accountants write a negative amount in brackets, with the currency's sign inside or before them.
  const [, before = "", bracketed] = /^([^(\d-]*)\((.*)\)$/.exec(text) ?? [];
  const parts = written.exec(bracketed === undefined ? text : `-${before}${bracketed.trim()}`);
  if (!parts) return undefined;
  const [, first, leading, second, digits = "", exponent = 0, unit = "", trailing, last] = parts;
  const signs = `${first}${second}${last}`;
  if (signs.length > 1) return undefined;
  return {
    digits,
    negative: signs === "-",
    shift: Number(exponent) + (shifts[unit] ?? 0),
    currency: leading ?? trailing,
  };
}

function marksOf(digits: string): DecimalMark[] {
  return ([".", ","] as const).filter((mark) => grouped[mark].test(digits));
}

/** The decimal mark that a number proves: `12,5` and `1.234.567` prove the comma, but `1,234` proves nothing. */
export function decimalMarkIn(text: string): DecimalMark | undefined {
  const digits = /[.,，．]/.test(text) ? takeApart(text)?.digits : undefined;
  const marks = digits ? marksOf(digits) : [];
  return marks.length === 1 ? marks[0] : undefined;
}

/** A number in plain digits, or `undefined` if the text is not one. `mark` settles only what the text leaves open. */
export function readNumber(text: string, mark?: DecimalMark, currency?: string): string | CellFault | undefined {
  if (/^-?\d+$/.test(text) || (mark === "." && /^-?\d+\.\d+$/.test(text))) return text;
  const number = takeApart(text);
  if (!number) return undefined;
  if (currency && number.currency && !isSignOf(currency, number.currency)) {
    return new CellFault("wrongCurrency", { currency });
  }
  const possible = marksOf(number.digits);
  const [one, other = one] = (mark && possible.includes(mark) ? [mark] : possible).map((each) =>
    inPlainDigits(number, each),
  );
  return one === other ? one : new CellFault("ambiguousNumber", { one: `${one}`, other: `${other}` });
}

function inPlainDigits({ digits, negative, shift }: Written, mark: DecimalMark): string {
  const [whole = "", fraction = ""] = digits.split(mark);
  return new Exact(`${negative ? "-" : ""}0${whole.replace(/\D/g, "")}.${fraction}0e${shift}`).toFixed();
}

const localSigns: Record<string, string> = {
  CNY: "元 RMB 人民币",
  JPY: "円",
  TWD: "元",
  HKD: "元",
  CHF: "Fr.",
  DKK: "kr.",
};
const knownSigns = new Map<string, string[]>();

/** `$` may be any dollar, and `¥` the yen or the yuan. */
function isSignOf(currency: string, sign: string): boolean {
  let signs = knownSigns.get(currency);
  if (!signs) {
    const symbols = ["en", "zh"].flatMap((locale) =>
      (["symbol", "narrowSymbol"] as const).map((currencyDisplay) =>
        new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay })
          .format(0)
          .replace(/[\d.\s]/g, ""),
      ),
    );
    signs = [currency, ...symbols, ...(localSigns[currency]?.split(" ") ?? [])].map((each) => each.normalize("NFKC"));
    knownSigns.set(currency, signs);
  }
  return signs.includes(sign);
}
