import { type Checker, SymbolFlags, type Type, type Symbol as TypeSymbol } from "typescript/sync";
import { withExportedTypes } from "../exported-types";

/**
 * A module that exports the same types as `file` and imports nothing. It handles what JSON can hold, and
 * throws on anything else. A type that contains itself, or is long and used twice, gets a name of its own.
 */
export function spellOut(file: string): string {
  return withExportedTypes(file, (types, checker) => {
    const speller = new Speller(checker);
    const exported = Array.from(types, ([name, type]) => `export type ${name} = ${speller.spell(type)};`);
    return `${[...exported, ...speller.aliases].join("\n\n")}\n`;
  });
}

const longText = 200;

class Speller {
  readonly aliases: string[] = [];
  /** By a type's id. One that is still being spelled has no text yet. */
  private readonly seen = new Map<number, { text?: string; name?: string }>();
  private readonly namesakes = new Map<string, number>();
  private readonly path: string[] = [];

  constructor(private readonly checker: Checker) {}

  spell(type: Type): string {
    const known = this.seen.get(type.id);
    if (known) {
      if (!known.name && known.text && known.text.length < longText) return known.text;
      if (!known.name && known.text) known.name = this.define(this.nameFor(type), known.text);
      known.name ??= this.nameFor(type);
      return known.name;
    }
    const entry: { text?: string; name?: string } = {};
    this.seen.set(type.id, entry);
    entry.text = this.textOf(type);
    return entry.name ? this.define(entry.name, entry.text) : entry.text;
  }

  private textOf(type: Type): string {
    const { checker } = this;
    const all = (types: readonly Type[]): string[] => types.map((each) => this.spell(each));
    if (type.isErrorType()) throw new Error("A type could not be resolved: run the type check");
    if (type.isStringLiteralType()) return JSON.stringify(type.value);
    if (type.isUnionType()) return `(${all(type.getTypes()).join(" | ")})`;
    if (type.isIntersectionType()) return `(${all(type.getTypes()).join(" & ")})`;
    if (!type.isObjectType()) return checker.typeToString(type);
    if (type.isTupleType()) return `[${all(checker.getTypeArguments(type)).join(", ")}]`;
    if (type.isTypeReference() && checker.isArrayType(type)) {
      return `${type.getSymbol()?.name}<${all(checker.getTypeArguments(type))}>`;
    }
    if (type.getCallSignatures().length > 0) throw new Error(`JSON cannot hold the function at ${this.path.join(".")}`);

    const members = [
      ...type.getProperties().map((property) => this.memberOf(property)),
      ...type.getIndexInfos().map((index) => `[key: ${this.spell(index.keyType)}]: ${this.spell(index.valueType)};`),
    ];
    return `{\n${members.join("\n")}\n}`;
  }

  private memberOf(property: TypeSymbol): string {
    const comment = property.getDocumentationComment(this.checker);
    const name = JSON.stringify(property.name) + (property.flags & SymbolFlags.Optional ? "?" : "");
    this.path.push(property.name);
    const type = this.spell(this.checker.getTypeOfSymbol(property));
    this.path.pop();
    return `${comment && `/** ${comment} */\n`}${name}: ${type};`;
  }

  private nameFor(type: Type): string {
    const given = (type.getAliasSymbol() ?? type.getSymbol())?.name ?? "";
    const base = /^[A-Z]\w*$/.test(given) ? given : "Part";
    const number = (this.namesakes.get(base) ?? 0) + 1;
    this.namesakes.set(base, number);
    return `${base}_${number}`;
  }

  private define(name: string, text: string): string {
    this.aliases.push(`type ${name} = ${text};`);
    return name;
  }
}
