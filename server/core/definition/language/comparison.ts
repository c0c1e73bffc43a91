import { isMoment, timeBetween } from "../dates";
import { decimalOf } from "../decimal";
import { isBlank, isRecord } from "../plain-json";
import type { Wording } from "../wording";
import { ExpressionError, failures } from "./error";
import { mistakes } from "./mistakes";
import { canonical, nameKindOf, namesOf } from "./names";
import { expectAmounts, expectKind, itemOf, type Scope, type StarterFacts, type Term } from "./term";
import { type Type, yesNo } from "./type";
import { Amount, exactOf, memberOf, type Value } from "./value";

// Comparing values of different kinds is an error, never just false, because a false condition could skip an approval.
// It is a compile error where the types are known, and a run-time error otherwise.

/** Gives `undefined` for two values that cannot be compared. */
type Matches = (left: Value, right: Value, starter: StarterFacts) => boolean | undefined;

/** Compiles a comparison, which is false when either value is blank. */
function comparison(
  left: Term,
  right: Term,
  matches: (left: Value, right: Value, scope: Scope) => boolean | undefined,
): Term {
  for (const { literal, items, at } of [left, right]) {
    if (literal === null || literal === "" || items?.length === 0)
      throw new ExpressionError(mistakes.blankConstant, at);
  }
  return {
    type: yesNo,
    at: left.at,
    run(scope) {
      const first = left.run(scope);
      const second = right.run(scope);
      if (isBlank(first) || isBlank(second)) return false;
      scope.effort?.spendOn(first, "comparing");
      scope.effort?.spendOn(second, "comparing");
      const answer = matches(first, second, scope);
      if (answer === undefined) throw new ExpressionError(failures.notComparable);
      return answer;
    },
  };
}

export function equality(wanted: boolean): (left: Term, right: Term) => Term {
  return (left, right) => {
    const tested = right.literal === null ? left : left.literal === null ? right : undefined;
    if (tested) return { type: yesNo, at: left.at, run: (scope) => isBlank(tested.run(scope)) === wanted };
    const isEqual = equalityOf(left, right);
    return comparison(left, right, (first, second, { starter }) => {
      const answer = isEqual(first, second, starter);
      return answer === undefined ? undefined : answer === wanted;
    });
  };
}

export function ordering(matches: (sign: number) => boolean): (left: Term, right: Term) => Term {
  return (left, right) => {
    for (const side of [left, right]) expectKind(side, "number", "date", "text");
    expectComparable(left, right);
    for (const { literal, at } of [left, right]) {
      if (isFormattedNumber(literal)) throw new ExpressionError(mistakes.notOfKind(literal, "number"), at);
    }
    return comparison(left, right, (first, second, { starter }) => {
      const sign = order(first, second, starter.timeZone);
      return sign === undefined ? undefined : matches(sign);
    });
  };
}

export function includes(owner: Term, sought: Term): Term {
  if (owner.type.kind !== "list" && owner.type.kind !== "unknown") {
    return textSearch(owner, sought, (whole, part) => whole.includes(part));
  }
  for (const item of owner.items ?? []) expectAmongChoices(sought, item);
  for (const item of owner.items ?? []) expectComparable(item, sought);
  const isEqual = equalityOf(itemOf(owner), sought);
  return comparison(owner, sought, (whole, part, { effort, starter }) => {
    if (!Array.isArray(whole)) {
      return typeof whole === "string" && typeof part === "string" ? whole.includes(part) : undefined;
    }
    const answers = whole
      .filter((item) => !isBlank(item))
      .map((item) => {
        effort?.spendOn(part);
        return isEqual(item, part, starter);
      });
    return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
  });
}

/** Searches text, in its own letter case. A department is searched, or searched for, by every name that it has had. */
export function textSearch(owner: Term, sought: Term, finds: (whole: string, part: string) => boolean): Term {
  for (const side of [owner, sought]) expectKind(side, "text", "date");
  const [wholeKind, partKind] = [nameKindOf(owner.type), nameKindOf(sought.type)];
  return comparison(owner, sought, (whole, part, { starter }) => {
    if (typeof whole !== "string" || typeof part !== "string") return undefined;
    if (!wholeKind && !partKind) return finds(whole, part);
    const parts = namesOf(part, partKind, starter);
    return namesOf(whole, wholeKind, starter).some((name) => parts.some((each) => finds(name, each)));
  });
}

/** Checks that the two can be equal, and gives the test of whether they are. */
function equalityOf(left: Term, right: Term): Matches {
  expectComparable(left, right);
  expectAmongChoices(left, right);
  expectAmongChoices(right, left);
  // A text field may hold a code or a word, so for `form.level == 1`, "other" is a plain no.
  const takesWords = [left, right].some(({ type, literal }) => type.kind === "text" && literal === undefined);
  const kind = nameKindOf(left.type) ?? nameKindOf(right.type);
  return (first, second, starter) => {
    const isWord = (value: Value): boolean => typeof value === "string" && !isFormattedNumber(value);
    const answer = kind
      ? isEqual(canonical(first, kind, starter), canonical(second, kind, starter))
      : isEqual(first, second, starter.timeZone);
    return (
      answer ?? (takesWords && [first, second].some((value) => isWord(value) && !exactOf(value)) ? false : undefined)
    );
  };
}

export function expectComparable(left: Term, right: Term): void {
  expectAmounts([left, right]);
  const [first, second] = [left.type.kind, right.type.kind];
  if (first === "list" && second === "list") expectComparable(itemOf(left), itemOf(right));
  if (first === second || first === "unknown" || second === "unknown") return;
  const mistake = first === "text" ? unreadableAs(second, left) : second === "text" && unreadableAs(first, right);
  if (mistake !== undefined) throw new ExpressionError(mistake || mistakes.unlikeKinds(first, second), right.at);
}

/**
 * Checks whether a text term can be read as `kind`. Returns `undefined` if it may be, the mistake if this text cannot
 * be, and `false` if no text can.
 */
function unreadableAs(kind: Type["kind"], { type, literal }: Term): Wording | false | undefined {
  if ((kind !== "number" && kind !== "date") || type.kind !== "text") return false;
  if (kind === "number" && type.isJoined) return mistakes.joinedAsNumber;
  if (literal === "") return mistakes.blankConstant;
  const texts = typeof literal === "string" ? [literal] : [...(type.choices ?? [])];
  const isReadable = kind === "number" ? decimalOf : isMoment;
  return texts[0] === undefined || texts.some(isReadable) ? undefined : mistakes.notOfKind(texts[0], kind);
}

function expectAmongChoices({ type, literal: own }: Term, { literal, type: other, at }: Term): void {
  const choices = type.kind === "text" && type.choices && [...type.choices];
  if (!choices || literal === "" || own !== undefined) return;
  if (literal instanceof Amount || typeof literal === "string") {
    if (choices.some((choice) => isEqual(choice, literal))) return;
    throw new ExpressionError(mistakes.notChoice(String(literal instanceof Amount ? literal.exact : literal)), at);
  }
  if (other.kind === "text" && other.choices && !choices.some((choice) => other.choices?.has(choice))) {
    throw new ExpressionError(mistakes.noSharedChoice, at);
  }
}

/** Whether text is a formatted number, such as "1,000" or "$5". These have no order: as text, "900" > "1,000". */
function isFormattedNumber(value: Value | undefined): value is string {
  return typeof value === "string" && /^[\s+\-\p{Sc}]*\d[\d\s,.'’\p{Sc}%?]*$/u.test(value) && !decimalOf(value);
}

/** Two texts are equal only as texts or as moments, so that "007" is not "7". */
function isEqual(left: Value, right: Value, timeZone?: string): boolean | undefined {
  if (typeof left === "string" && typeof right === "string") {
    return left === right || timeBetween(left, right, timeZone) === 0;
  }
  if (typeof left === "boolean" && typeof right === "boolean") return left === right;
  const [first, second] = [exactOf(left), exactOf(right)];
  if (first && second) return first.eq(second);

  const areLists = Array.isArray(left) && Array.isArray(right);
  if (!areLists && !(isRecord(left) && isRecord(right))) return undefined;
  const keys = Object.keys(left as object);
  if (keys.length !== Object.keys(right as object).length) return false;
  return keys.every((key) => {
    const [one, other] = [memberOf(left, key), memberOf(right, key)];
    return one === other || isEqual(one, other, timeZone);
  });
}

/** Negative when `left` comes first. Numbers, moments and words each have an order, but only among themselves. */
function order(left: Value, right: Value, timeZone?: string): number | undefined {
  const [first, second] = [exactOf(left), exactOf(right)];
  if (first && second) return first.comparedTo(second);
  if (typeof left !== "string" || typeof right !== "string" || first || second) return undefined;
  if (isMoment(left) || isMoment(right)) return timeBetween(right, left, timeZone);
  return [left, right].some(isFormattedNumber) ? undefined : Number(left > right) - Number(left < right);
}
