import { currencyDigits, decimalOf } from "../decimal";
import { excerpt } from "../plain-json";
import { ExpressionError } from "./error";
import { expectKind, type Scope, type Term } from "./term";
import { commonType, currencyOf, kindNames, listOf, number, type Type, unknown } from "./type";
import { Amount, isIndex, joinText, memberOf, type Value } from "./value";

/** Money is stored as text, so only its type can tell that a value just read is money. */
export function reading(type: Type, at: number, source: (scope: Scope) => Value): Term {
  function read(scope: Scope): Value {
    const value = source(scope);
    scope.spend?.(1 + (Array.isArray(value) ? value.length : typeof value === "string" ? value.length / 100 : 0));
    return value;
  }

  const currency = currencyOf(type.kind === "list" ? type.item : type);
  if (!currency) return { type, at, run: read };
  const digits = currencyDigits(currency);

  function asMoney(value: Value): Value {
    if (Array.isArray(value)) return value.map(asMoney);
    const exact = decimalOf(value);
    return exact ? new Amount(exact, digits) : value;
  }
  return { type, at, run: (scope) => asMoney(read(scope)) };
}

export function member(owner: Term, key: string, at: number): Term {
  if (key === "length" && (owner.type.kind === "list" || owner.type.kind === "text")) {
    return { type: number, at: owner.at, run: (scope) => memberOf(owner.run(scope), key) ?? 0 };
  }
  return reading(memberType(owner.type, key, at), owner.at, (scope) => memberOf(owner.run(scope), key));
}

function memberType(owner: Type, key: string, at: number): Type {
  if (owner.kind === "unknown") return unknown;
  if (owner.kind === "list") return isIndex(key) ? owner.item : listOf(memberType(owner.item, key, at));
  const type = owner.kind === "object" ? owner.members.get(key) : undefined;
  if (type) return type;
  const place =
    owner.kind === "object" ? `among ${[...owner.members.keys()].join(", ")}` : `in ${kindNames[owner.kind]}`;
  throw new ExpressionError(`There is no "${excerpt(key)}" ${excerpt(place)}`, at);
}

/** A member chosen by the request, as in `{ rail: 200, air: 900 }[form.travel]`. */
export function lookUp(owner: Term, key: Term): Term {
  expectKind(owner, "object", "list");
  expectKind(key, "text", "number");
  const type = owner.type.kind === "object" ? commonType([...owner.type.members.values()]) : unknown;
  return reading(type, owner.at, (scope) => memberOf(owner.run(scope), joinText([key.run(scope)])));
}
