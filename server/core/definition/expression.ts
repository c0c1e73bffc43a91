import type { Column, Field } from "./field";
import { columnTypes, fieldTypes } from "./field-types";
import { Compiler, type Environment } from "./language/compiler";
import { ExpressionError } from "./language/error";
import { parseExpression } from "./language/parser";
import { expectAmounts, expectKind, type Scope, type Term } from "./language/term";
import { type Kind, money, objectOf, type Type, unknown, yesNo } from "./language/type";
import { toJson, toYesNo } from "./language/value";
import type { NodeType } from "./node";
import type { Json } from "./primitives";

export { costs, Effort } from "./language/effort";
export { failureIn, failures } from "./language/error";
export type { FormerNames, Scope, StarterFacts } from "./language/term";
export { ExpressionError, parseExpression };

export interface Expression {
  source: string;
  kind: Kind;
  /** The names that follow `form.`, `steps.` and `row.`. */
  reads: { fields: string[]; steps: string[]; columns: string[] };
  /** Money comes out as a decimal string, and blank as `null`. */
  evaluate(scope: Scope): Json;
  /** Evaluates the expression as a condition. A blank result is false. */
  test(scope: Scope): boolean;
}

export interface ExpressionOptions {
  /** With `keep`, the expression may read values that the form does not declare. */
  otherValues?: "refuse" | "keep";
  /** The steps whose output the expression may read, each with its `outputTypeOf`. Default: any. */
  steps?: ReadonlyMap<string, Type>;
  /** The columns of `row`, inside a table. */
  columns?: readonly Column[];
  /** The kind of result that the expression must have. Default: any. */
  gives?: "yesNo" | "number";
  /** The currency that its result is taken to be in. */
  currency?: string;
}

/** What `steps.<id>` holds. Only the result of an approval or a sub-process is known before it has run. */
export function outputTypeOf({ type }: { type: NodeType }): Type {
  return type === "approval" || type === "subprocess" ? objectOf({ approved: yesNo }) : unknown;
}

/** Parses and checks an expression once. Both this and running it throw only `ExpressionError`. */
export function compileExpression(
  source: string,
  fields: readonly Field[],
  { otherValues, steps, columns, gives, currency }: ExpressionOptions = {},
): Expression {
  const compiler = new Compiler({ ...typesIn(fields, columns), open: otherValues === "keep", steps });
  const term = compiler.term(parseExpression(source));
  if (gives) expectKind(term, gives);
  if (currency) expectCurrency(term, currency);
  return expressionOf(source, compiler, term);
}

/**
 * Compiles an expression of a published version, which may be older than some of today's checks. A part that they
 * refuse fails when it is run, so that the version still opens and a request gets an incident, not a wrong answer.
 */
export function compilePublished(
  source: string,
  fields: readonly Field[],
  { columns, currency }: Pick<ExpressionOptions, "columns" | "currency"> = {},
): Expression {
  const compiler = new Compiler({
    ...typesIn(fields, columns),
    open: true,
    defersMistakes: true,
    ignoresChoices: true,
  });
  const term = compiler.term(parseExpression(source));
  // Flows published before `convert` existed changed currency by multiplying, as in `form.usd * 7.2`. So the result's
  // currency is not checked in a formula that multiplies or divides.
  if (!currency || compiler.multiplies) return expressionOf(source, compiler, term);
  const checked = compiler.checked(0, () => expectCurrency(term, currency));
  return expressionOf(source, compiler, checked);
}

function typesIn(fields: readonly Field[], columns?: readonly Column[]): Pick<Environment, "fields" | "columns"> {
  return { fields: fieldTypes(fields), columns: columns && columnTypes(fields, columns) };
}

function expectCurrency(term: Term, currency: string): Term {
  expectAmounts([term, { type: money(currency), at: term.at }]);
  return term;
}

function expressionOf(source: string, { fields, steps, columns }: Compiler, term: Term): Expression {
  return {
    source,
    kind: term.type.kind,
    reads: { fields: [...fields], steps: [...steps], columns: [...columns] },
    evaluate: (scope) => toJson(term.run(scope)),
    test: (scope) => toYesNo(term.run(scope)),
  };
}
