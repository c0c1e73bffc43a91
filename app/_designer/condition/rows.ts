import type { AnyNode } from "acorn";
import { parseExpression } from "@/server/core/definition/expression";

/** How each operator is written, given its subject and value. */
const spellings = {
  is: (subject, value) => `${subject} == ${value}`,
  isNot: (subject, value) => `${subject} != ${value}`,
  above: (subject, value) => `${subject} > ${value}`,
  atLeast: (subject, value) => `${subject} >= ${value}`,
  below: (subject, value) => `${subject} < ${value}`,
  atMost: (subject, value) => `${subject} <= ${value}`,
  includes: (subject, value) => `${subject}.includes(${value})`,
  lacks: (subject, value) => `!${subject}.includes(${value})`,
  startsWith: (subject, value) => `${subject}.startsWith(${value})`,
  yes: (subject) => subject,
  no: (subject) => `!${subject}`,
  blank: (subject) => `${subject} == null`,
  filled: (subject) => `${subject} != null`,
} satisfies Record<string, (subject: string, value: string) => string>;

export type Operator = keyof typeof spellings;

export interface Row {
  /** As an expression, such as `form.amount`. */
  subject: string;
  operator: Operator;
  /** As it is typed: `1000`, or `sick` with no quotes. */
  value: string;
  /** Whether the value is text even where it looks like a number. */
  quoted: boolean;
}

export interface Group {
  join: "&&" | "||";
  parts: (Row | Group)[];
}

export function takesValue(operator: Operator): boolean {
  return spellings[operator].length === 2;
}

const bare = /^(-?(0|[1-9]\d*)(\.\d*)?|true|false)$/;

/**
 * Writes rows as an expression. A nested group keeps its brackets even with one row, so that `rowsOf` finds it again.
 */
export function sourceOf({ join, parts }: Group): string {
  const sources = parts.map((part) => {
    if ("parts" in part) return part.parts.length > 0 ? `(${sourceOf(part)})` : "";
    const { subject, operator, value, quoted } = part;
    return spellings[operator](subject, !quoted && bare.test(value) ? value : JSON.stringify(value));
  });
  return sources.filter(Boolean).join(` ${join} `);
}

const comparisons: Partial<Record<string, Operator>> = {
  "==": "is",
  "===": "is",
  "!=": "isNot",
  "!==": "isNot",
  ">": "above",
  ">=": "atLeast",
  "<": "below",
  "<=": "atMost",
};

/** The rows that say the same as an expression, if any do. */
export function rowsOf(source = ""): Group | undefined {
  const textOf = ({ start, end }: AnyNode): string => source.slice(start, end);

  function group(node: AnyNode): Group | undefined {
    const join = node.type === "LogicalExpression" && node.operator === "||" ? "||" : "&&";
    const parts = chain(node, join).map((part) => {
      if (part.type === "ParenthesizedExpression") return group(part.expression);
      return part.type === "LogicalExpression" && part.operator !== "??" ? group(part) : row(part);
    });
    return parts.every((part) => part !== undefined) ? { join, parts } : undefined;
  }

  function row(node: AnyNode): Row | undefined {
    if (node.type === "UnaryExpression" && node.operator === "!") {
      const denied = row(node.argument);
      if (denied?.operator === "yes") return { ...denied, operator: "no" };
      return denied?.operator === "includes" ? { ...denied, operator: "lacks" } : undefined;
    }
    if (node.type === "BinaryExpression") {
      const operator = comparisons[node.operator];
      if (textOf(node.right) !== "null") return operator && test(node.left, operator, node.right);
      if (operator === "is" || operator === "isNot") return test(node.left, operator === "is" ? "blank" : "filled");
    }
    if (node.type === "CallExpression" && node.callee.type === "MemberExpression" && node.arguments.length === 1) {
      const method = node.callee.computed ? "" : textOf(node.callee.property);
      if (method === "includes" || method === "startsWith") return test(node.callee.object, method, node.arguments[0]);
    }
    return node.type === "MemberExpression" ? test(node, "yes") : undefined;
  }

  function test(left: AnyNode, operator: Operator, right?: AnyNode): Row | undefined {
    if (left.type !== "MemberExpression" && left.type !== "CallExpression") return undefined;
    const subject = textOf(left);
    if (!right) return { subject, operator, value: "", quoted: false };
    if (right.type === "Literal" && typeof right.value === "string") {
      return { subject, operator, value: right.value, quoted: true };
    }
    return bare.test(textOf(right)) ? { subject, operator, value: textOf(right), quoted: false } : undefined;
  }

  if (source.trim() === "") return { join: "&&", parts: [] };
  const tree = treeOf(source);
  return tree && group(tree);
}

function chain(node: AnyNode, join: Group["join"]): AnyNode[] {
  return node.type === "LogicalExpression" && node.operator === join ? [...chain(node.left, join), node.right] : [node];
}

/** An expression's syntax tree, or `undefined` if it does not parse, as when it is half typed. */
export function treeOf(source: string): AnyNode | undefined {
  try {
    return parseExpression(source);
  } catch {
    return undefined;
  }
}
