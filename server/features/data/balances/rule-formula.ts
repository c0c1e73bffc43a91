import { simple as visit } from "acorn-walk";
import type { Decimal } from "decimal.js";
import { decimalOf, Exact } from "../../../core/definition/decimal";
import {
  compileExpression,
  type Expression,
  ExpressionError,
  failures,
  parseExpression,
} from "../../../core/definition/expression";
import type { Field } from "../../../core/definition/field";
import { currencyOf } from "../../../core/definition/language/type";
import { limits } from "../../../core/definition/limits";
import { datesOf } from "../../../core/definition/period";
import { isBlank } from "../../../core/definition/plain-json";
import { type Wording, wording } from "../../../core/definition/wording";
import { starterFacts } from "../../../core/engine/facts";
import type { Directory, Person } from "../../../core/engine/world";
import type { Reader } from "../../../runtime/actions/access";
import { invalidInput } from "../../../runtime/refusals";
import { digitsOf } from "./amounts";
import type { Balance, Rule } from "./balance";

// A rule's expressions are those of a flow under other names: `person` stands for `starter`, and `period` for `form`.

const roots = new Map([
  ["person", "starter"],
  ["period", "form"],
]);

const periodFields: Field[] = [
  { key: "from", type: "date", label: "First day" },
  { key: "to", type: "date", label: "Last day" },
  { key: "year", type: "number", label: "Year" },
];

export interface Formula {
  /** What a person gets for a year or month. Throws `ExpressionError` if that cannot be worked out. */
  amountFor(person: Person, occasion: string): Decimal;
  /** The private attributes that it reads. */
  privateAttributes: string[];
}

/** Compiles a balance's rule, or refuses it as bad input. It may read the private attributes in `allowed`. */
export function formulaOf(balance: Balance, rule: Rule, directory: Directory, allowed: readonly string[]): Formula {
  const { attributes } = directory;
  const privateKeys = attributes.filter((each) => each.private).map(({ key }) => key);
  function compile(key: "amount" | "when", gives: "number" | "yesNo"): Expression {
    try {
      const options = { attributes, privateAttributes: privateKeys, gives };
      const expression = compileExpression(inFlowTerms(rule[key] ?? "true"), periodFields, options);
      if (expression.reads.tables.length > 0) throw badRule(key, failures.noTables);
      const barred = expression.reads.attributes.find((read) => privateKeys.includes(read) && !allowed.includes(read));
      if (barred === undefined) return expression;
      throw badRule(
        key,
        wording(
          `"${barred}" is private. Only an administrator can write a rule that reads it`,
          `“${barred}”是私密属性，只有管理员才能编写读取它的规则`,
        ),
      );
    } catch (error) {
      throw error instanceof ExpressionError ? badRule(key, error.wording) : error;
    }
  }
  const [amount, when] = [compile("amount", "number"), compile("when", "yesNo")];
  const currency = currencyOf(amount.type);
  if (currency && currency !== balance.currency) {
    throw badRule("amount", wording(`It is in ${currency}, and the balance is not`, `它以 ${currency} 计，与额度不符`));
  }

  const read = [...amount.reads.attributes, ...when.reads.attributes];
  return {
    privateAttributes: privateKeys.filter((key) => read.includes(key)),
    amountFor({ username, attributes: values = {} }, occasion) {
      const starter = { ...starterFacts(directory, username), attributes: values };
      const form = { ...datesOf(occasion, rule.every), year: Number(occasion.slice(0, 4)) };
      const scope = { starter, form, steps: {} };
      if (!when.test(scope)) return new Exact(0);
      const value = amount.evaluate(scope);
      if (isBlank(value)) throw new ExpressionError(failures.blankGrant);
      const exact = decimalOf(value);
      if (!exact) throw new ExpressionError(failures.notNumber);
      if (exact.lt(0)) throw new ExpressionError(failures.negativeGrant);
      if (exact.gte(limits.balanceAmount)) throw new ExpressionError(failures.tooLarge);
      return exact.toDecimalPlaces(digitsOf(balance));
    },
  };
}

/**
 * Checks the rule that a balance is about to get, and gives the private attributes that it may read. Only an
 * administrator can write a formula that reads any, since its results would show them to the balance's owners.
 */
export function checkRule(
  { me, directory }: Reader,
  balance: Balance,
  stored: { rule?: Rule | null; allowed?: string[] },
): string[] {
  const { rule, accounts, per } = balance;
  if (!rule) return [];
  if (accounts && accounts !== "person") {
    throw badRule("every", wording("A rule needs accounts that are by person", "发放规则只适用于按人员分账户的额度"));
  }
  if (rule.every === "year" && per && per !== "year") {
    throw badRule("every", wording("A yearly rule needs a balance that is by year", "按年发放的规则要求额度按年分期"));
  }
  if (rule.carryOver !== undefined && !per) {
    throw badRule("carryOver", wording("It needs a balance that has periods", "只有分期的额度才能结转"));
  }
  if (rule.amount === stored.rule?.amount && rule.when === stored.rule.when && me.access !== "administrator") {
    return stored.allowed ?? [];
  }
  const allowed = me.access === "administrator" ? directory.attributes.map(({ key }) => key) : [];
  return formulaOf(balance, rule, directory, allowed).privateAttributes;
}

function inFlowTerms(source: string): string {
  const found: { start: number; end: number; name: string }[] = [];
  visit(parseExpression(source), { Identifier: (node) => void found.push(node) });
  return found
    .sort((one, other) => other.start - one.start)
    .reduce((text, { start, end, name }) => text.slice(0, start) + (roots.get(name) ?? name) + text.slice(end), source);
}

function badRule(key: keyof Rule, what: Wording): Error {
  return invalidInput([{ path: `rule.${key}`, message: what.en, wording: what }]);
}
