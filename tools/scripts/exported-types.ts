import { API, type Checker, SymbolFlags, type Type } from "typescript/sync";

/** Gives `use` the types that a module exports, by name. They cannot be read once it has returned. */
export function withExportedTypes<Result>(
  file: string,
  use: (types: Map<string, Type>, checker: Checker) => Result,
): Result {
  const api = new API();
  try {
    const project = api.createSnapshot({ openFiles: [file] }).getDefaultProjectForFile(file);
    const module = project?.checker.getSymbolOfSourceFile(file);
    if (!project || !module) throw new Error(`Expected ${file} to be a module of a TypeScript project`);
    const { checker } = project;
    const types = checker.getExportsOfModule(module).map((symbol) => {
      const declared = symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      return [symbol.name, checker.getDeclaredTypeOfSymbol(declared)] as const;
    });
    return use(new Map(types), checker);
  } finally {
    api.close();
  }
}
