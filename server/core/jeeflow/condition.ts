import type { Context } from "./context";
import type { Shape } from "./drawing";
import type { PlainType } from "./form";
import { isOutcome, outcomeMisread, outcomeTest } from "./outcome";
import { cannotImport } from "./refusals";
import { say } from "./sentences";
import { comparisons, type Term } from "./syntax";
import { engineValueOf } from "./variables";

/** Loosest first. */
const precedence = [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]];
const tightest = precedence.length;

/** Writes one of jeeflow's conditions in Assent's language, and tells the form what it reads. */
export class Translation {
  constructor(
    private readonly decision: Shape,
    private readonly hasDefault: boolean,
    private readonly context: Context,
  ) {}

  /** `wanted` is the type that the term's place calls for. Anything looser than `level` gets brackets. */
  write(term: Term, wanted: PlainType | undefined, level = -1): string {
    switch (term.kind) {
      case "text":
        return JSON.stringify(term.value);
      case "number":
      case "constant":
        return String(term.value);
      case "variable":
        return this.variable(term, wanted, !this.hasDefault);
      case "unary": {
        const operand = this.write(term.operand, term.operator === "!" ? "yesNo" : "number", tightest);
        return term.operator === "+" ? operand : term.operator + (operand.startsWith("-") ? `(${operand})` : operand);
      }
      case "choice": {
        const [yes, no] = [term.yes, term.no].map((side) => this.write(side, wanted));
        return `(${this.write(term.test, "yesNo")} ? ${yes} : ${no})`;
      }
      case "binary": {
        if (isOutcome(term.left) || isOutcome(term.right)) {
          return outcomeTest(term, this.decision, this.hasDefault, this.context);
        }
        const own = precedence.findIndex((operators) => operators.includes(term.operator));
        const text = this.binary(term, own);
        return own < level ? `(${text})` : text;
      }
    }
  }

  private binary({ operator, left, right }: Term & { kind: "binary" }, level: number): string {
    const write = (wanted: (side: Term, other: Term) => PlainType | undefined): string =>
      `${this.write(left, wanted(left, right), level)} ${operator} ${this.write(right, wanted(right, left), level + 1)}`;

    if (operator === "&&" || operator === "||") return write(() => "yesNo");
    if (operator === "==" || operator === "!=") {
      const special = this.blankOrMember(left, operator, right) ?? this.blankOrMember(right, operator, left);
      return special ?? write((side, other) => (this.typeOf(side) ? undefined : this.typeOf(other)));
    }
    // Text is ordered or joined only with text that is no number, such as a date.
    const takesText = operator === "+" || operator in comparisons;
    return write((_, other) => (takesText && other.kind === "text" && Number.isNaN(+other.value) ? "text" : "number"));
  }

  /** A test for blank must not make its field required, and a list of people equals each of its members. */
  private blankOrMember(side: Term, operator: string, other: Term): string | undefined {
    if (side.kind !== "variable" || !("value" in other)) return undefined;
    if (other.value === null || other.value === "") return `${this.variable(side, undefined, false)} ${operator} null`;
    const field = this.context.form.find(side.name);
    if (!field || !(field.type === "multiChoice" || "multiple" in field)) return undefined;
    return `${operator === "!=" ? "!" : ""}${this.write(side, undefined)}.includes(${this.write(other, undefined)})`;
  }

  private variable(term: Term & { kind: "variable" }, wanted: PlainType | undefined, required: boolean): string {
    const { decision, context } = this;
    const { name, path } = term;
    if (isOutcome(term)) throw outcomeMisread(decision);
    const value = engineValueOf(name, decision, context);
    if (value !== undefined) return [value, ...path].join(".");
    if (path.length > 0)
      throw cannotImport(`a condition reads "${path[0]}" inside "${name}", a plain value`, decision.id);

    const { key } = context.form.read(name, wanted);
    context.differences.add(say.blank);
    if (name.startsWith("tf_")) {
      context.differences.add(say.taskVariable(name), decision.id);
    } else if (required) {
      context.form.require(key);
    }
    return `form.${key}`;
  }

  private typeOf(term: Term): PlainType | undefined {
    switch (term.kind) {
      case "text":
      case "number":
        return term.kind;
      case "constant":
        return term.value === null ? undefined : "yesNo";
      case "variable": {
        const type = this.context.form.typeOf(term.name);
        return type === "number" || type === "yesNo" ? type : type && "text";
      }
      case "choice":
        return this.typeOf(term.yes);
      default:
        return /^[-+*/%]$/.test(term.operator) ? "number" : "yesNo";
    }
  }
}
