import { type AnyNode, type Options, parseExpressionAt } from "acorn";
import { limits } from "../limits";
import { ExpressionError } from "./error";
import { mistakes } from "./mistakes";

const syntax: Options = { ecmaVersion: 2022, preserveParens: true };

export function parseExpression(source: string): AnyNode {
  if (source.length > limits.expressionLength) throw new ExpressionError(mistakes.tooLong, 0);
  let tree: AnyNode;
  try {
    tree = parseExpressionAt(source, 0, syntax);
  } catch (error) {
    const { pos = 0 } = error as { pos?: number };
    throw new ExpressionError(pos < source.length ? mistakes.unreadable : mistakes.unfinished, pos);
  }
  const rest = source.slice(tree.end).trimStart();
  if (rest) throw new ExpressionError(mistakes.trailingText, source.length - rest.length);
  return tree;
}
