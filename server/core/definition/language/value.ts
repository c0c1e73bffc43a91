import type { Decimal } from "decimal.js";
import { dequal } from "dequal";
import { instantOf } from "../dates";
import { decimalOf, Exact } from "../decimal";
import { limits } from "../limits";
import { isBlank, isRecord } from "../plain-json";
import type { Json } from "../primitives";
import { ExpressionError } from "./error";

const largest = new Exact("1e30");

/** An exact number. With `digits`, the least number of decimals to write, it is money. */
export class Amount {
  constructor(
    readonly exact: Decimal,
    readonly digits?: number,
  ) {}
}

/** JSON, in which numbers may also be exact. Blank is `null`. */
export type Value = string | number | boolean | null | Amount | Value[] | { [key: string]: Value };

/** The result of a calculation, which is money when any operand was. */
export function resultOf(exact: Decimal, operands: readonly Amount[]): Amount {
  if (!exact.abs().lt(largest)) throw new ExpressionError("A result is too large");
  return new Amount(exact, operands.find((operand) => operand.digits !== undefined)?.digits);
}

function exactOf(value: Value): Decimal | undefined {
  return value instanceof Amount ? value.exact : decimalOf(value);
}

export function toAmount(value: Value): Amount {
  if (value instanceof Amount) return value;
  const exact = decimalOf(value);
  if (!exact) throw new ExpressionError("A calculation was given something that is not a number");
  return new Amount(exact);
}

export function toYesNo(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (isBlank(value)) return false;
  throw new ExpressionError("A condition gave something other than yes or no");
}

export function joinText(parts: readonly Value[]): string {
  const text = parts.map(toText).join("");
  if (text.length > limits.textLength) throw new ExpressionError("A text is too long");
  return text;
}

function toText(value: Value): string {
  if (isBlank(value)) return "";
  const json = toJson(value);
  if (typeof json === "object") throw new ExpressionError("A list or an object cannot be joined to text");
  return String(json);
}

/** `room` is what is left of the size limit, since `[form, form, form]` is short to write. */
export function toJson(value: Value, room: { size: number } = { size: limits.formSize }): Json {
  room.size -= typeof value === "string" ? value.length : 1;
  if (room.size < 0) throw new ExpressionError("A result is too large");
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => toJson(item, room));
  if (value instanceof Amount) {
    const { exact, digits } = value;
    if (digits !== undefined) return exact.toFixed(Math.max(digits, exact.decimalPlaces()));
    return exact.isZero() ? 0 : exact.toNumber();
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [toJson(key, room), toJson(item, room)]));
}

/** Reads own properties only. A name read from a list is read from each of its items. */
export function memberOf(owner: Value | undefined, key: string): Value {
  if (key === "length" && (typeof owner === "string" || Array.isArray(owner))) return owner.length;
  if (Array.isArray(owner)) {
    return isIndex(key) ? (owner[Number(key)] ?? null) : owner.map((item) => memberOf(item, key));
  }
  return isRecord(owner) && Object.hasOwn(owner, key) ? ((owner[key] as Value | undefined) ?? null) : null;
}

export function isIndex(key: string): boolean {
  return /^\d+$/.test(key);
}

/** Two texts are equal only as texts or as moments, so that "007" is not "7". */
export function isEqual(left: Value, right: Value): boolean {
  if (typeof left === "string" && typeof right === "string") return left === right || timeBetween(left, right) === 0;
  const exact = exactOf(left);
  return exact ? (exactOf(right)?.eq(exact) ?? false) : dequal(toJson(left), toJson(right));
}

/** Negative when `left` comes first, and NaN, which matches no comparison, when the two have no order. */
export function order(left: Value, right: Value): number {
  const [first, second] = [exactOf(left), exactOf(right)];
  if (first && second) return first.comparedTo(second);
  if (typeof left !== "string" || typeof right !== "string" || first || second) return Number.NaN;
  return timeBetween(right, left) ?? Number(left > right) - Number(left < right);
}

function timeBetween(from: Value, to: Value): number | undefined {
  const start = instantOf(from);
  if (start === undefined) return undefined;
  const end = instantOf(to);
  return end === undefined ? undefined : end - start;
}
