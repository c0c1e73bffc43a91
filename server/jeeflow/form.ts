import type { Field } from "../definition/field";
import { limits } from "../definition/limits";
import { type Differences, quoted } from "./differences";
import { Names } from "./names";
import { cannotImport } from "./refusals";

export const keyPrefix = "f_";

export type PlainType = "text" | "longText" | "number" | "yesNo" | "dateTime" | "person" | "department";

function unprefixed(variable: string): string {
  return variable.replace(/^(f_)+(?=.)/, "");
}

/** The form being put together: what the schema declares, then what the flow turns out to read. */
export class Form {
  private readonly fields = new Map<string, Field>();
  private readonly keys = new Map<string, string>();
  private readonly names = new Names();
  private readonly inferred = new Set<string>();
  /** Inferred fields that are text only because nothing has told their type yet. */
  private readonly untyped = new Set<string>();

  constructor(private readonly differences: Differences) {}

  /** The key of a jeeflow variable. `amount` and `f_amount` have the same one. */
  keyOf(variable: string): string {
    const name = unprefixed(variable);
    const known = this.keys.get(name);
    if (known !== undefined) return known;
    const fitted = name.replace(/[^\p{L}\p{N}_]/gu, "_").replace(/^(?=\p{N}|$)/u, "_");
    const key = this.names.claim(fitted);
    if (key !== name) this.differences.add("RENAMED", `The field "${name}" must be sent as "${key}".`);
    this.keys.set(name, key);
    return key;
  }

  find(variable: string): Field | undefined {
    const key = this.keys.get(unprefixed(variable));
    return key === undefined ? undefined : this.fields.get(key);
  }

  declares(variable: string): boolean {
    const field = this.find(variable);
    return field !== undefined && !this.inferred.has(field.key);
  }

  declare(field: Field): void {
    this.fields.set(field.key, field);
    if (this.fields.size > limits.fields) throw cannotImport(`its form has more than ${limits.fields} fields`);
  }

  /** The field that the flow reads as `type`. It is added if it is missing, and a text field takes that type. */
  read(variable: string, type?: PlainType): Field {
    const key = this.keyOf(variable);
    const known = this.fields.get(key);
    if (!known) {
      this.inferred.add(key);
      this.untyped.add(key);
    }
    let field: Field = known ?? { key, label: unprefixed(variable), type: "text" };
    if (type !== undefined && field.type === "text") {
      if (!this.untyped.delete(key) && type !== "text") {
        this.differences.add("FORM", `The field "${key}" is of type ${type}, not text, as the flow reads it so.`);
      }
      field = type === "person" || type === "department" ? { ...field, type, multiple: true } : { ...field, type };
    }
    this.declare(field);
    return field;
  }

  /** The type that the schema or an earlier use has settled. */
  typeOf(variable: string): Field["type"] | undefined {
    const field = this.find(variable);
    return field && !this.untyped.has(field.key) ? field.type : undefined;
  }

  /** Makes the starter give a value. What a schema declares stays as declared. */
  require(key: string): void {
    const field = this.fields.get(key);
    if (field && this.inferred.has(key)) Object.assign(field, { required: true });
  }

  finish(): Field[] {
    const fields = [...this.fields.values()];
    const required = fields.filter((field) => this.inferred.has(field.key) && "required" in field);
    if (this.inferred.size > 0) {
      const added = `The flow reads ${quoted(this.inferred)}, which no schema declares, so the form asks for that.`;
      const why = ` Required, as a decision has no default edge: ${quoted(required.map(({ key }) => key))}.`;
      this.differences.add("FORM", required.length > 0 ? added + why : added);
    }
    return fields;
  }
}
