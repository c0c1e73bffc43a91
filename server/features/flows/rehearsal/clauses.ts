import type { AnyNode } from "acorn";
import { full } from "acorn-walk";
import type { Expression } from "../../../core/definition/expression";
import { parseExpression } from "../../../core/definition/expression";
import { memoised } from "../../../core/definition/memo";

export type Constant = string | number;

/** A part of an expression between `&&` and `||`, such as `form.amount > 500`. */
export interface ConditionClause {
  source: string;
  /** What it begins from: `form`, `row`, `starter` or `steps`. */
  roots: Set<string>;
  /** The names after its dots: fields, columns and facts about the starter. */
  names: Set<string>;
  constants: Constant[];
}

export const clausesOf = memoised(({ source }: Expression): ConditionClause[] =>
  source ? split(parseExpression(source)).map(read(source)) : [],
);

function split(node: AnyNode): AnyNode[] {
  if (node.type === "LogicalExpression" && node.operator !== "??") return [node.left, node.right].flatMap(split);
  if (node.type === "UnaryExpression" && node.operator === "!") return split(node.argument);
  return node.type === "ParenthesizedExpression" ? split(node.expression) : [node];
}

function read(source: string): (tree: AnyNode) => ConditionClause {
  return (tree) => {
    const clause: ConditionClause = {
      source: source.slice(tree.start, tree.end),
      roots: new Set(),
      names: new Set(),
      constants: [],
    };
    full(tree, (node) => {
      if (node.type === "Identifier") clause.roots.add(node.name);
      else if (node.type === "MemberExpression") clause.names.add(String(nameOf(node.property)));
      else if (node.type === "UnaryExpression" && node.argument.type === "Literal") {
        clause.constants.push(-Number(node.argument.value));
      } else if (node.type === "Literal" && (typeof node.value === "string" || typeof node.value === "number")) {
        clause.constants.push(node.value);
      }
    });
    return clause;
  };
}

function nameOf(property: AnyNode): unknown {
  return property.type === "Identifier" ? property.name : property.type === "Literal" && property.value;
}
