import type { Decimal } from "decimal.js";
import { instantOf } from "../dates";
import { currencyDigits, Exact } from "../decimal";
import { isBlank } from "../plain-json";
import { ExpressionError } from "./error";
import { type Check, comparison, type Matches, mapAmount } from "./operators";
import { expectComparable, expectKind, sharedCurrency, type Term } from "./term";
import { number, unknown } from "./type";
import { Amount, isEqual, resultOf, toAmount, type Value } from "./value";

type Arguments = [Term, ...Term[]];

/** A method's owner is its first argument. */
export interface Callable {
  usage: string;
  takes: [least: number, most: number];
  compile(terms: Arguments): Term;
}

const hourMs = 3_600_000;
const dayMs = 24 * hourMs;

function itemOf(term: Term): Term {
  return term.type.kind === "list" ? { ...term, type: term.type.item } : term;
}

/** Takes numbers and lists of numbers, and leaves out the blanks. */
function aggregate(name: string, combine: (left: Decimal, right: Decimal) => Decimal, ofNothing?: number): Callable {
  return {
    usage: `${name}(numbers)`,
    takes: [1, Number.POSITIVE_INFINITY],
    compile(terms) {
      const items = terms.map(itemOf);
      for (const item of items) expectKind(item, "number");
      const currency = sharedCurrency(items);
      const digits = currency === undefined ? undefined : currencyDigits(currency);
      const empty = ofNothing === undefined ? null : new Amount(new Exact(ofNothing), digits);
      return {
        type: { kind: "number", currency },
        at: terms[0].at,
        run(scope) {
          const values = terms.flatMap((term) => term.run(scope));
          const amounts = values.filter((value) => !isBlank(value)).map(toAmount);
          return amounts.length === 0 ? empty : resultOf(amounts.map(({ exact }) => exact).reduce(combine), amounts);
        },
      };
    },
  };
}

function period(name: string, measure: (fromMs: number, toMs: number) => Value): Callable {
  return {
    usage: `${name}(from, to)`,
    takes: [2, 2],
    compile(terms) {
      for (const term of terms) expectKind(term, "date", "text");
      return {
        type: number,
        at: terms[0].at,
        run(scope) {
          const ends = terms.map((term) => term.run(scope));
          if (ends.some(isBlank)) return null;
          const [from, to] = ends.map(instantOf);
          if (from === undefined || to === undefined) throw new ExpressionError(`${name}() needs two dates`);
          return measure(from, to);
        },
      };
    },
  };
}

function round([value, places]: Arguments): Term {
  const digits = places ? places.literal instanceof Amount && places.literal.exact.toNumber() : 0;
  if (digits === false || !Number.isInteger(digits) || digits > 20) {
    throw new ExpressionError("Give the decimal places as a whole number from 0 to 20", places?.at);
  }
  return mapAmount(value, (exact) => exact.toDecimalPlaces(digits));
}

export const functions = new Map<string, Callable>([
  ["sum", aggregate("sum", (left, right) => left.plus(right), 0)],
  ["min", aggregate("min", (left, right) => Exact.min(left, right))],
  ["max", aggregate("max", (left, right) => Exact.max(left, right))],
  ["abs", { usage: "abs(number)", takes: [1, 1], compile: ([value]) => mapAmount(value, (exact) => exact.abs()) }],
  ["round", { usage: "round(number, places)", takes: [1, 2], compile: round }],
  // Both ends count, as they do in a request for leave.
  ["days", period("days", (from, to) => Math.floor(to / dayMs) - Math.floor(from / dayMs) + 1)],
  ["hours", period("hours", (from, to) => new Amount(new Exact(to - from).dividedBy(hourMs)))],
]);

function search(name: string, check: Check, finds: Matches): Callable {
  return {
    usage: `value.${name}(part)`,
    takes: [2, 2],
    compile: ([owner, sought]) => comparison(owner, sought as Term, finds, check),
  };
}

function expectTexts(...terms: Term[]): void {
  for (const term of terms) expectKind(term, "text", "date");
}

function expectSearchable(owner: Term, sought: Term): void {
  if (owner.type.kind === "list") {
    for (const item of owner.items ?? [itemOf(owner)]) expectComparable(item, sought);
  } else if (owner.type !== unknown) {
    expectTexts(owner, sought);
  }
}

export const methods = new Map<string, Callable>([
  [
    "includes",
    search("includes", expectSearchable, (owner, sought) =>
      Array.isArray(owner)
        ? owner.some((item) => isEqual(item, sought))
        : typeof owner === "string" && typeof sought === "string" && owner.includes(sought),
    ),
  ],
  [
    "startsWith",
    search(
      "startsWith",
      expectTexts,
      (owner, sought) => typeof owner === "string" && typeof sought === "string" && owner.startsWith(sought),
    ),
  ],
]);
