import type { AnyNode, MemberExpression } from "acorn";
import { simple as visit } from "acorn-walk";
import { ExpressionError, parseExpression } from "@/server/core/definition/expression";
import { isIndex } from "@/server/core/definition/language/value";

/**
 * `source` with `key` in place of the last name of each of `paths`, such as `form.lines.cost`.
 * It is `undefined` if the expression reads none of them, or is too broken to tell.
 */
export function reworded(source: string, paths: readonly string[], key: string): string | undefined {
  const mentions: MemberExpression[] = [];
  try {
    visit(parseExpression(source), {
      MemberExpression(node) {
        if (nameIn(node) !== undefined && paths.includes(pathOf(node))) mentions.push(node);
      },
    });
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
  }
  if (mentions.length === 0) return undefined;
  return mentions
    .sort((left, right) => right.property.start - left.property.start)
    .reduce((text, { property: { start, end }, computed }) => {
      return text.slice(0, start) + (computed ? JSON.stringify(key) : key) + text.slice(end);
    }, source);
}

/** `form.lines[0]?.["cost"]` reads `form.lines.cost`. */
function pathOf(node: AnyNode): string {
  if (node.type === "Identifier") return node.name;
  if (node.type === "ParenthesizedExpression" || node.type === "ChainExpression") return pathOf(node.expression);
  if (node.type !== "MemberExpression") return "";
  const name = nameIn(node);
  return name === undefined ? pathOf(node.object) : `${pathOf(node.object)}.${name}`;
}

/** The property name in `a.name` or `a["name"]`. An index, as in `lines[0]`, or a computed key gives `undefined`. */
function nameIn({ property, computed }: MemberExpression): string | undefined {
  if (!computed) return property.type === "Identifier" ? property.name : undefined;
  return property.type === "Literal" && !isIndex(`${property.value}`) ? `${property.value}` : undefined;
}
