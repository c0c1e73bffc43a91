import type { Decimal } from "decimal.js";
import { decimalOf, Exact } from "../decimal";
import { limits } from "../limits";
import { isBlank, isRecord } from "../plain-json";
import type { Json } from "../primitives";
import { ExpressionError, failures } from "./error";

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
  if (!exact.abs().lt(largest)) throw new ExpressionError(failures.tooLarge);
  return new Amount(withoutResidue(exact), operands.find((operand) => operand.digits !== undefined)?.digits);
}

/** Rounds away the error of a division, which stops at 50 digits. Otherwise `100 / 3 * 3` would be 99.999…, not 100. */
function withoutResidue(exact: Decimal): Decimal {
  if (exact.precision() <= 45) return exact;
  const rounded = exact.toSignificantDigits(45);
  return rounded.precision() <= 35 ? rounded : exact;
}

export function exactOf(value: Value): Decimal | undefined {
  return value instanceof Amount ? value.exact : decimalOf(value);
}

export function toAmount(value: Value): Amount {
  if (value instanceof Amount) return value;
  const exact = decimalOf(value);
  if (!exact) throw new ExpressionError(failures.notNumber);
  return new Amount(exact);
}

export function toYesNo(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (isBlank(value)) return false;
  throw new ExpressionError(failures.notYesNo);
}

export function joinText(parts: readonly Value[]): string {
  const text = parts.map(toText).join("");
  if (text.length > limits.textLength) throw new ExpressionError(failures.tooLong);
  return text;
}

function toText(value: Value): string {
  if (isBlank(value)) return "";
  const json = toJson(value);
  if (typeof json === "object") throw new ExpressionError(failures.notJoinable);
  return String(json);
}

/** Converts a result to JSON. `room` bounds its size, since a short expression such as `[form, form]` can be huge. */
export function toJson(value: Value, room: { size: number } = { size: limits.formSize }): Json {
  room.size -= typeof value === "string" ? value.length : 1;
  if (room.size < 0) throw new ExpressionError(failures.tooLarge);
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
