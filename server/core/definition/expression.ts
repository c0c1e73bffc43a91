import { type AnyNode, type Options, parseExpressionAt } from "acorn";
import type { Column, Field } from "./field";
import { Compiler } from "./language/compiler";
import { ExpressionError } from "./language/error";
import { expectKind, type Scope } from "./language/term";
import { fieldTypes } from "./language/type";
import { toJson, toYesNo } from "./language/value";
import { limits } from "./limits";
import { excerpt } from "./plain-json";
import type { Json } from "./primitives";

export type { Scope, StarterFacts } from "./language/term";
export { ExpressionError };

export interface Expression {
  source: string;
  /** The names that follow `form.`, `steps.` and `row.`. */
  reads: { fields: string[]; steps: string[]; columns: string[] };
  /** Money comes out as a decimal string, and blank as `null`. */
  evaluate(scope: Scope): Json;
  /** Blank counts as no. */
  test(scope: Scope): boolean;
}

export interface ExpressionOptions {
  /** With `keep`, the expression may read values that the form does not declare. */
  otherValues?: "refuse" | "keep";
  /** The steps that it may read. Default: any. */
  steps?: ReadonlySet<string>;
  /** The columns of `row`, inside a table. */
  columns?: readonly Column[];
  /** What it must give. Default: anything. */
  gives?: "yesNo" | "number";
}

/** Parses and checks an expression once. Both this and running it throw only `ExpressionError`. */
export function compileExpression(
  source: string,
  fields: readonly Field[],
  options: ExpressionOptions = {},
): Expression {
  const compiler = new Compiler({
    fields: fieldTypes(fields),
    open: options.otherValues === "keep",
    steps: options.steps,
    columns: options.columns && fieldTypes(options.columns),
  });
  const term = compiler.term(parseExpression(source));
  if (options.gives) expectKind(term, options.gives);
  return {
    source,
    reads: { fields: [...compiler.fields], steps: [...compiler.steps], columns: [...compiler.columns] },
    evaluate: (scope) => toJson(term.run(scope)),
    test: (scope) => toYesNo(term.run(scope)),
  };
}

const syntax: Options = { ecmaVersion: 2022, preserveParens: true };

export function parseExpression(source: string): AnyNode {
  if (source.length > limits.expressionLength) {
    throw new ExpressionError(`An expression has at most ${limits.expressionLength} characters`, 0);
  }
  let tree: AnyNode;
  try {
    tree = parseExpressionAt(source, 0, syntax);
  } catch (error) {
    const { message, pos = 0 } = error as Error & { pos?: number };
    throw new ExpressionError(excerpt(message.replace(/ \(\d+:\d+\)$/, "")), pos);
  }
  const rest = source.slice(tree.end).trimStart();
  if (rest) throw new ExpressionError("Unexpected text after the expression", source.length - rest.length);
  return tree;
}
