import type { AnyNode, CallExpression, Literal, MemberExpression, ObjectExpression } from "acorn";
import { decimalOf } from "../decimal";
import { limits } from "../limits";
import { excerpt, isStorableText } from "../plain-json";
import { ExpressionError } from "./error";
import { functions, methods } from "./functions";
import { lookUp, member, reading } from "./member";
import { binaryOperators, concatenation, unaryOperators } from "./operators";
import { expectKind, type Term } from "./term";
import { commonType, listOf, number, objectOf, starterType, type Type, text, unknown, yesNo } from "./type";
import { Amount, memberOf, toYesNo, type Value } from "./value";

/** The names that an expression may read. */
export interface Vocabulary {
  fields: ReadonlyMap<string, Type>;
  /** Whether the form may hold values that it does not declare. */
  open: boolean;
  /** Absent when any step will do. */
  steps?: ReadonlySet<string>;
  columns?: ReadonlyMap<string, Type>;
}

/** Turns one syntax tree into closures, checking types and noting what it reads. */
export class Compiler {
  readonly fields = new Set<string>();
  readonly steps = new Set<string>();
  readonly columns = new Set<string>();

  constructor(private readonly vocabulary: Vocabulary) {}

  term(node: AnyNode, depth = 0): Term {
    const at = node.start;
    if (depth > limits.expressionDepth) throw new ExpressionError("This is nested too deeply", at);
    const inner = (child: AnyNode): Term => this.term(child, depth + 1);

    switch (node.type) {
      case "Literal":
        return literal(node);
      case "Identifier":
        return this.root(node.name, at);
      case "ParenthesizedExpression":
      case "ChainExpression":
        return inner(node.expression);
      case "MemberExpression":
        return this.member(node, inner);
      case "CallExpression":
        return call(node, inner);
      case "ObjectExpression":
        return object(node, inner);
      case "ArrayExpression":
        return list(
          node.elements.map((element) => (element ? inner(element) : unsupported("A gap in a list", at))),
          at,
        );
      case "TemplateLiteral":
        return concatenation(
          [...node.quasis, ...node.expressions].sort((left, right) => left.start - right.start).map(inner),
          at,
        );
      case "TemplateElement":
        return textLiteral(node.value.cooked ?? "", at);
      case "ConditionalExpression":
        return conditional(inner(node.test), inner(node.consequent), inner(node.alternate));
      case "UnaryExpression":
        return (unaryOperators[node.operator] ?? unsupported(`"${node.operator}"`, at))(inner(node.argument));
      case "BinaryExpression":
      case "LogicalExpression": {
        const operator = binaryOperators[node.operator] ?? unsupported(`"${node.operator}"`, node.left.end);
        // A chain such as a || b || c leans left, but is not nesting to whoever wrote it.
        return operator(this.term(node.left, depth), inner(node.right));
      }
      case "AssignmentExpression":
        throw new ExpressionError("An expression changes nothing; to compare, write ==", node.left.end);
      default:
        return unsupported("This kind of JavaScript", at);
    }
  }

  private root(name: string, at: number): Term {
    if (name === "starter") return { type: starterType, at, run: (scope) => ({ ...scope.starter }) };
    if (name === "form") {
      for (const key of this.vocabulary.fields.keys()) this.fields.add(key);
      return { type: { kind: "object", members: this.vocabulary.fields }, at, run: (scope) => scope.form };
    }
    if (name === "steps" || (name === "row" && this.vocabulary.columns)) {
      throw new ExpressionError(`Name one part of ${name}, as in ${name}.name`, at);
    }
    const hint = this.vocabulary.fields.has(name) ? `write form.${name}` : "start with form, starter or steps";
    throw new ExpressionError(`"${excerpt(name)}" is unknown here; ${hint}`, at);
  }

  private member(node: MemberExpression, inner: (node: AnyNode) => Term): Term {
    const key = keyOf(node.property, node.computed);
    if (key === undefined) return lookUp(inner(node.object), inner(node.property));
    const { fields, open, steps, columns } = this.vocabulary;
    const root = node.object.type === "Identifier" ? node.object.name : undefined;

    function missing(what: string): never {
      throw new ExpressionError(`There is no ${what} "${excerpt(String(key))}"`, node.property.start);
    }

    if (root === "form") {
      this.fields.add(key);
      const type = fields.get(key) ?? (open ? unknown : missing("field"));
      return reading(type, node.start, (scope) => memberOf(scope.form, key));
    }
    if (root === "steps") {
      if (steps?.has(key) === false) missing("step");
      this.steps.add(key);
      return reading(unknown, node.start, (scope) => memberOf(scope.steps, key));
    }
    if (root === "row" && columns) {
      this.columns.add(key);
      return reading(columns.get(key) ?? missing("column"), node.start, (scope) => memberOf(scope.row, key));
    }
    return member(inner(node.object), key, node.property.start);
  }
}

function unsupported(what: string, at: number): never {
  throw new ExpressionError(`${what} is not allowed in an expression`, at);
}

/** The name in `a.name`, `a["name"]` or `{ name: 1 }`, when it is written out. */
function keyOf(node: AnyNode, computed: boolean): string | undefined {
  if (node.type === "Literal") return String(node.value);
  return node.type === "Identifier" && !computed ? node.name : undefined;
}

function constant(type: Type, value: Value, at: number): Term {
  return { type, at, literal: value, run: () => value };
}

function textLiteral(value: string, at: number): Term {
  return isStorableText(value) ? constant(text, value, at) : unsupported("A NUL character or a lone surrogate", at);
}

function literal({ value, raw, start: at }: Literal): Term {
  if (typeof value === "string") return textLiteral(value, at);
  if (typeof value === "boolean") return constant(yesNo, value, at);
  if (raw === "null") return constant(unknown, null, at);
  // The digits as written are exact, where the parsed number may not be.
  const exact = decimalOf(raw) ?? decimalOf(value);
  return exact ? constant(number, new Amount(exact), at) : unsupported("This kind of constant", at);
}

function list(items: Term[], at: number): Term {
  const type = listOf(commonType(items.map((item) => item.type)));
  return { type, at, items, run: (scope) => items.map((item) => item.run(scope)) };
}

function object(node: ObjectExpression, inner: (node: AnyNode) => Term): Term {
  const entries = node.properties.map((property): [string, Term] => {
    if (property.type !== "Property") return unsupported("Spreading", property.start);
    const key = keyOf(property.key, property.computed);
    if (key === undefined || key in Object.prototype || !isStorableText(key)) unsupported("This key", property.start);
    return [key, inner(property.value)];
  });
  return {
    type: objectOf(Object.fromEntries(entries.map(([key, term]) => [key, term.type]))),
    at: node.start,
    run: (scope) => Object.fromEntries(entries.map(([key, term]) => [key, term.run(scope)])),
  };
}

function conditional(test: Term, yes: Term, no: Term): Term {
  expectKind(test, "yesNo");
  return {
    type: commonType([yes.type, no.type]),
    at: test.at,
    run: (scope) => (toYesNo(test.run(scope)) ? yes : no).run(scope),
  };
}

function call({ callee, arguments: given, start: at }: CallExpression, inner: (node: AnyNode) => Term): Term {
  const isMethod = callee.type === "MemberExpression";
  const known = isMethod ? methods : functions;
  const callable = known.get((isMethod ? keyOf(callee.property, callee.computed) : keyOf(callee, false)) ?? "");
  if (!callable) {
    throw new ExpressionError(`The only ${isMethod ? "methods" : "functions"} are ${[...known.keys()].join(", ")}`, at);
  }
  const terms = (isMethod ? [callee.object, ...given] : given).map(inner);
  const [first, ...others] = terms;
  const [least, most] = callable.takes;
  if (!first || terms.length < least || terms.length > most) throw new ExpressionError(`Write ${callable.usage}`, at);
  return callable.compile([first, ...others]);
}
