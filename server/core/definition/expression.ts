import type { Attribute } from "./attribute";
import type { Column, Field } from "./field";
import { columnTypes, fieldTypes, rowTypesIn } from "./field-types";
import { expectComparable } from "./language/comparison";
import { Compiler, type Environment } from "./language/compiler";
import { ExpressionError, failures } from "./language/error";
import { parseExpression } from "./language/parser";
import { asKey, tablesWithin } from "./language/tables";
import { expectAmounts, expectKind, itemOf, type Scope, type Term } from "./language/term";
import { type Kind, money, objectOf, type Type, unknown, yesNo } from "./language/type";
import { toJson, toYesNo } from "./language/value";
import { memoised } from "./memo";
import type { NodeType } from "./node";
import type { Json } from "./primitives";
import type { TableShape } from "./table-shape";

export { costs, Effort } from "./language/effort";
export { failureIn, failures } from "./language/error";
export type { FormerNames, RequestFacts, RowReader, Scope, StarterFacts } from "./language/term";
export { ExpressionError, parseExpression };

export interface Expression {
  source: string;
  kind: Kind;
  type: Type;
  /** Set if `type` is incomplete, because it depends on attributes whose types only the scope knows. */
  typeIn?(scope: Scope): Type;
  reads: Reads;
  /** Each makes one of its calls of `lookup()`, whether or not an evaluation would get to that call. */
  lookups: ((scope: Scope) => unknown)[];
  /** Money comes out as a decimal string, and blank as `null`. */
  evaluate(scope: Scope): Json;
  /** Evaluates the expression as a condition. A blank result is false. */
  test(scope: Scope): boolean;
}

/** The names that follow `form.`, `steps.`, `row.` and `starter.attributes.`, and the other facts that are read. */
export interface Reads {
  fields: string[];
  steps: string[];
  columns: string[];
  attributes: string[];
  /** The tables whose rows the result tells about, through `lookup()` or a lookup field. */
  tables: string[];
  facts: ("calendar" | "request")[];
}

export interface ExpressionOptions {
  /** The attributes that people have. Default: any may be read, and its type is not checked. */
  attributes?: readonly Attribute[];
  /** The private ones among them that may be read. */
  privateAttributes?: readonly string[];
  /** With `keep`, the expression may read values that the form does not declare. */
  otherValues?: "refuse" | "keep";
  /** The steps whose output the expression may read, each with its `outputTypeOf`. Default: any. */
  steps?: ReadonlyMap<string, Type>;
  /** The columns of `row`, inside a table. */
  columns?: readonly Column[];
  /** Whether it is a setting of a service step, and so may read `call.number`. */
  inCall?: boolean;
  /** The kind of result that the expression must have. Default: any. */
  gives?: "yesNo" | "number" | "date";
  /** The currency that its result is taken to be in. */
  currency?: string;
  /** The tables that `lookup()` may name, besides those whose shapes the fields carry. */
  tables?: readonly TableShape[];
  /** The type of the cells that the result is matched against. */
  matches?: Type;
}

interface PublishedOptions extends Pick<ExpressionOptions, "columns" | "currency" | "tables"> {
  /** Whether a result that is a row is given as its key. */
  asKey?: boolean;
}

/** What `steps.<id>` holds. Only the result of an approval or a sub-process is known before it has run. */
export function outputTypeOf({ type }: { type: NodeType }): Type {
  return type === "approval" || type === "subprocess" ? objectOf({ approved: yesNo }) : unknown;
}

/** Parses and checks an expression once. Both this and running it throw only `ExpressionError`. */
export function compileExpression(
  source: string,
  fields: readonly Field[],
  {
    otherValues,
    steps,
    columns,
    inCall,
    gives,
    currency,
    attributes,
    privateAttributes,
    tables,
    matches,
  }: ExpressionOptions = {},
): Expression {
  const compiler = new Compiler({
    ...typesIn(fields, columns, tables),
    open: otherValues === "keep",
    inCall,
    steps,
    attributes: attributes && attributeTypes(attributes, privateAttributes),
  });
  const term = compiler.term(parseExpression(source));
  if (gives) expectKind(term, gives);
  if (currency) expectCurrency(term, currency);
  if (matches) expectComparable(itemOf({ ...term, type: matches, literal: undefined }), itemOf(asKey(term)));
  return expressionOf(source, compiler, term);
}

/**
 * Compiles an expression of a published version, which may be older than some of today's checks. A part that they
 * refuse fails when it is run, so that the version still opens and a request gets an incident, not a wrong answer.
 */
export function compilePublished(source: string, fields: readonly Field[], options: PublishedOptions = {}): Expression {
  const untyped = compileLeniently(source, fields, options);
  const keys = untyped.reads.attributes;
  if (keys.length === 0) return untyped;

  // Attributes are defined outside the flow, so their types are known only from the scope. The types matter: they make
  // an amount exact, and let a department's former name match.
  const typedBy = memoised((attributes: readonly Attribute[]): Expression => {
    if (!keys.every((key) => attributes.some((attribute) => attribute.key === key))) {
      throw new ExpressionError(failures.lostAttribute);
    }
    return compileLeniently(source, fields, { ...options, attributes, privateAttributes: keys });
  });
  const typedIn = ({ starter }: Scope): Expression => typedBy(starter.attributeFields ?? []);
  return {
    ...untyped,
    typeIn: (scope) => typedIn(scope).type,
    evaluate: (scope) => typedIn(scope).evaluate(scope),
    test: (scope) => typedIn(scope).test(scope),
  };
}

function compileLeniently(
  source: string,
  fields: readonly Field[],
  { columns, currency, attributes, privateAttributes, tables, asKey: isKey }: ExpressionOptions & PublishedOptions,
): Expression {
  const compiler = new Compiler({
    attributes: attributes && attributeTypes(attributes, privateAttributes),
    ...typesIn(fields, columns, tables),
    open: true,
    inCall: true,
    defersMistakes: true,
    ignoresChoices: true,
  });
  const term = compiler.term(parseExpression(source));
  if (isKey) return expressionOf(source, compiler, asKey(term));
  // Flows published before `convert` existed changed currency by multiplying, as in `form.usd * 7.2`. So the result's
  // currency is not checked in a formula that multiplies or divides.
  if (!currency || compiler.multiplies) return expressionOf(source, compiler, term);
  const checked = compiler.checked(0, () => expectCurrency(term, currency));
  return expressionOf(source, compiler, checked);
}

function typesIn(
  fields: readonly Field[],
  columns?: readonly Column[],
  tables?: readonly TableShape[],
): Pick<Environment, "fields" | "columns" | "rowType"> {
  return {
    fields: fieldTypes(fields),
    columns: columns && columnTypes(fields, columns),
    rowType: rowTypesIn(fields, tables),
  };
}

function attributeTypes(attributes: readonly Attribute[], allowed: readonly string[] = []): Environment["attributes"] {
  const types = fieldTypes(attributes);
  const withheld = attributes.filter((attribute) => attribute.private && !allowed.includes(attribute.key));
  if (withheld.length === 0) return types;
  return new Map<string, Type | "private">([...types, ...withheld.map(({ key }) => [key, "private"] as const)]);
}

function expectCurrency(term: Term, currency: string): Term {
  expectAmounts([term, { type: money(currency), at: term.at }]);
  return term;
}

function expressionOf(
  source: string,
  { fields, steps, columns, attributes, facts, tables, lookups }: Compiler,
  term: Term,
): Expression {
  return {
    source,
    kind: term.type.kind,
    type: term.type,
    reads: {
      fields: [...fields],
      steps: [...steps],
      columns: [...columns],
      attributes: [...attributes],
      facts: [...facts],
      tables: [...new Set([...tables, ...tablesWithin(term.type)])],
    },
    lookups: lookups.map(({ run }) => run),
    evaluate: (scope) => toJson(term.run(scope)),
    test: (scope) => toYesNo(term.run(scope)),
  };
}
