import type { Decimal } from "decimal.js";
import { isBlank } from "../plain-json";
import { ExpressionError } from "./error";
import { expectComparable, expectKind, sharedCurrency, type Term } from "./term";
import { commonType, currencyOf, number, text, yesNo } from "./type";
import { isEqual, joinText, order, resultOf, toAmount, toYesNo, type Value } from "./value";

type Binary = (left: Term, right: Term) => Term;

export type Check = (left: Term, right: Term) => void;
export type Matches = (left: Value, right: Value) => boolean;

/** A question about two values, to which the answer is no when either is blank. */
export function comparison(left: Term, right: Term, matches: Matches, check: Check = expectComparable): Term {
  check(left, right);
  return {
    type: yesNo,
    at: left.at,
    run(scope) {
      const first = left.run(scope);
      const second = right.run(scope);
      return !isBlank(first) && !isBlank(second) && matches(first, second);
    },
  };
}

function equality(wanted: boolean): Binary {
  return (left, right) => {
    const tested = right.literal === null ? left : left.literal === null ? right : undefined;
    if (tested) return { type: yesNo, at: left.at, run: (scope) => isBlank(tested.run(scope)) === wanted };
    return comparison(left, right, (first, second) => isEqual(first, second) === wanted);
  };
}

function ordering(matches: (sign: number) => boolean): Binary {
  return (left, right) => {
    for (const side of [left, right]) expectKind(side, "number", "date", "text");
    return comparison(left, right, (first, second) => matches(order(first, second)));
  };
}

function arithmetic(calculate: (left: Decimal, right: Decimal) => Decimal, isRatio = false): Binary {
  return (left, right) => {
    for (const side of [left, right]) expectKind(side, "number");
    const currency = sharedCurrency([left, right]);
    return {
      type: isRatio && currencyOf(right.type) ? number : { kind: "number", currency },
      at: left.at,
      run(scope) {
        const values = [left.run(scope), right.run(scope)] as const;
        if (values.some(isBlank)) return null;
        const [first, second] = [toAmount(values[0]), toAmount(values[1])];
        // Dividing by money gives a plain number: a share of a budget is not an amount.
        const operands = isRatio && second.digits !== undefined ? [] : [first, second];
        return resultOf(calculate(first.exact, second.exact), operands);
      },
    };
  };
}

function divisor(value: Decimal): Decimal {
  if (value.isZero()) throw new ExpressionError("Division by zero");
  return value;
}

const add = arithmetic((left, right) => left.plus(right));

export function concatenation(parts: readonly Term[], at: number): Term {
  for (const part of parts) expectKind(part, "text", "number", "date", "yesNo");
  return { type: text, at, run: (scope) => joinText(parts.map((part) => part.run(scope))) };
}

/** `settledBy` is the value of the left side that makes the right side irrelevant. */
function logical(settledBy: boolean): Binary {
  return (left, right) => {
    for (const side of [left, right]) expectKind(side, "yesNo");
    return {
      type: yesNo,
      at: left.at,
      run: (scope) => (toYesNo(left.run(scope)) === settledBy ? settledBy : toYesNo(right.run(scope))),
    };
  };
}

export const binaryOperators: Partial<Record<string, Binary>> = {
  "==": equality(true),
  "===": equality(true),
  "!=": equality(false),
  "!==": equality(false),
  "<": ordering((sign) => sign < 0),
  "<=": ordering((sign) => sign <= 0),
  ">": ordering((sign) => sign > 0),
  ">=": ordering((sign) => sign >= 0),
  "+": (left, right) =>
    left.type.kind === "text" || right.type.kind === "text" ? concatenation([left, right], left.at) : add(left, right),
  "-": arithmetic((left, right) => left.minus(right)),
  "*": arithmetic((left, right) => left.times(right)),
  "/": arithmetic((left, right) => left.dividedBy(divisor(right)), true),
  "%": arithmetic((left, right) => left.modulo(divisor(right))),
  "&&": logical(false),
  "||": logical(true),
  "??": (left, right) => ({
    type: commonType([left.type, right.type]),
    at: left.at,
    run(scope) {
      const value = left.run(scope);
      return isBlank(value) ? right.run(scope) : value;
    },
  }),
};

/** A calculation on one number, which stays money if it was. */
export function mapAmount(operand: Term, calculate: (value: Decimal) => Decimal): Term {
  expectKind(operand, "number");
  return {
    type: operand.type.kind === "number" ? operand.type : number,
    at: operand.at,
    run(scope) {
      const value = operand.run(scope);
      if (isBlank(value)) return null;
      const amount = toAmount(value);
      return resultOf(calculate(amount.exact), [amount]);
    },
  };
}

export const unaryOperators: Partial<Record<string, (operand: Term) => Term>> = {
  "-": (operand) => mapAmount(operand, (value) => value.negated()),
  "!": (operand) => {
    expectKind(operand, "yesNo");
    return { type: yesNo, at: operand.at, run: (scope) => !toYesNo(operand.run(scope)) };
  },
};
