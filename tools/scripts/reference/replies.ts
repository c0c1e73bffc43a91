import { join } from "node:path";
import { type Checker, SymbolFlags, type Type } from "typescript/sync";
import { packageRoot } from "../../../server/machine/package-root";
import { withExportedTypes } from "../exported-types";

/** The outermost members of each procedure's reply, by its path. Only the compiler knows them. */
export function repliesOf(paths: string[]): Map<string, string> {
  return withExportedTypes(join(packageRoot, "client/router.ts"), (types, checker) => {
    const replyOf = (path: string): string => {
      const reply = [...path.split("."), "$output"].reduce(
        (type, name) => type && memberOf(checker, type, name),
        types.get("Procedures"),
      );
      if (!reply) throw new Error(`The client's types have no ${path}`);
      return outline(checker, reply);
    };
    return new Map(paths.map((path) => [path, replyOf(path)]));
  });
}

function outline(checker: Checker, type: Type): string {
  if (type.isUnionType()) return [...new Set(type.getTypes().map((each) => outline(checker, each)))].sort().join(" | ");
  if (!type.isObjectType() && !type.isIntersectionType()) return checker.typeToString(type);
  if (type.isTypeReference() && checker.isArrayType(type)) {
    const item = checker.getTypeArguments(type).map((each) => outline(checker, each));
    return `${item}`.includes(" | ") ? `(${item})[]` : `${item}[]`;
  }
  // A reply that echoes its input has `idempotencyKey` in its type, although it is removed before the procedure runs.
  const members = type
    .getProperties()
    .filter(({ name }) => name !== "idempotencyKey")
    .map(({ name, flags }) => {
      const items = name === "items" && memberOf(checker, type, name);
      return `${name}${flags & SymbolFlags.Optional ? "?" : ""}${items ? `: ${outline(checker, items)}` : ""}`;
    });
  // The compiler's own order depends on what it happened to check first.
  return members.length > 0 ? `{ ${members.sort().join(", ")} }` : "object";
}

function memberOf(checker: Checker, type: Type, name: string): Type | undefined {
  const member = type.getProperties().find((property) => property.name === name);
  return member && checker.getTypeOfSymbol(member);
}
