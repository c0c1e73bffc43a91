import { instantOf } from "../dates";
import { decimalOf } from "../decimal";
import { excerpt } from "../plain-json";
import type { Json, Values } from "../primitives";
import { ExpressionError } from "./error";
import { currencyOf, kindNames, type Type } from "./type";
import type { Value } from "./value";

export interface StarterFacts {
  username: string;
  name: string;
  department: string | null;
  departments: string[];
  manager: string | null;
  roles: string[];
  posts: string[];
}

/** All that an expression can see. */
export interface Scope {
  form: Values;
  starter: StarterFacts;
  steps: Record<string, Json>;
  row?: Values;
  /** Is told the work that each read causes, counted in items of lists. It throws to stop the expression. */
  spend?(effort: number): void;
}

/** A compiled part of an expression. */
export interface Term {
  type: Type;
  at: number;
  /** Set when the part is written out as a constant. */
  literal?: Value;
  /** Set when the part is written out as a list. */
  items?: Term[];
  run(scope: Scope): Value;
}

export function expectKind(term: Term, ...kinds: Type["kind"][]): void {
  const { kind } = term.type;
  if (kind === "unknown" || kinds.includes(kind)) return;
  const wanted = kinds.map((each) => kindNames[each]).join(" or ");
  throw new ExpressionError(`Expected ${wanted}, but found ${kindNames[kind]}`, term.at);
}

/** The currency of those terms that are money. There are no exchange rates, so they must agree. */
export function sharedCurrency(terms: readonly Pick<Term, "type" | "at">[]): string | undefined {
  let shared: string | undefined;
  for (const { type, at } of terms) {
    const currency = currencyOf(type);
    if (currency && shared && currency !== shared)
      throw new ExpressionError(`${shared} and ${currency} do not mix`, at);
    shared ??= currency;
  }
  return shared;
}

type Side = Pick<Term, "type" | "at" | "literal">;

/** Refuses a comparison whose answer could never depend on the request. */
export function expectComparable(left: Side, right: Side): void {
  sharedCurrency([left, right]);
  expectPossible(left.type, right);
  expectPossible(right.type, left);
  const kinds = [left.type.kind, right.type.kind];
  const readsText = kinds.includes("text") && (kinds.includes("number") || kinds.includes("date"));
  if (left.type.kind === right.type.kind || kinds.includes("unknown") || readsText) return;
  throw new ExpressionError(`Cannot compare ${kinds.map((kind) => kindNames[kind]).join(" with ")}`, right.at);
}

function expectPossible(type: Type, { literal, at }: Side): void {
  if (typeof literal !== "string") return;
  const quoted = `"${excerpt(literal)}"`;
  if (literal === "") throw new ExpressionError("Compare with null to test for a blank value", at);
  if (type.kind === "number" && !decimalOf(literal)) throw new ExpressionError(`${quoted} is not a number`, at);
  if (type.kind === "date" && instantOf(literal) === undefined)
    throw new ExpressionError(`${quoted} is not a date`, at);
  if (type.kind === "text" && type.choices?.has(literal) === false) {
    throw new ExpressionError(`${quoted} is not one of the choices`, at);
  }
}
