import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageRoot } from "../../server/machine/package-root";

/** From the top. A layer imports only from itself and from those after it. */
const layers = ["host", "api", "features", "runtime", "db", "machine", "core"];
const productFolders = ["app", "client", "server"];

/** One import. Both paths begin at the project's root. */
export interface Import {
  from: string;
  to: string;
  typeOnly: boolean;
}

// Biome formats all code, so a static import begins its line, and every path is in double quotes.
const comment = String.raw`//.*\n|/\*(?:[^*]|\*(?!/))*\*/`;
const staticImport = String.raw`^(?:import|export)( type)? (?:(?:${comment}|[\w\s{},*$])+ from )?"([^"]+)"`;
const dynamicImport = String.raw`\bimport\((?:${comment}|\s)*"([^"]+)"`;
const importPattern = new RegExp(`${staticImport}|${dynamicImport}`, "gm");

/** The package names that `tsconfig.json` maps to the project's own files. */
const ownPackages = new Map([
  ["assent", "server/index"],
  ["assent-client", "client/index"],
  ["assent-client/service", "client/service"],
]);

/** What a file imports from the project itself. Other packages are left out. */
export function importsIn(path: string, code: string): Import[] {
  return [...code.matchAll(importPattern)].flatMap(([, type, written, lazy]) => {
    const to = targetOf(path, written ?? lazy ?? "");
    return to === undefined ? [] : { from: path, to, typeOnly: type !== undefined };
  });
}

function targetOf(path: string, source: string): string | undefined {
  if (source.startsWith(".")) return join(dirname(path), source);
  return source.startsWith("@/") ? source.slice(2) : ownPackages.get(source);
}

export function productImports(): Import[] {
  return productFolders
    .flatMap((folder) =>
      readdirSync(join(packageRoot, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
    )
    .filter((path) => /\.tsx?$/.test(path) && !/\.test\.tsx?$|\/(dist|generated|node_modules)\//.test(path))
    .flatMap((path) => importsIn(path, readFileSync(join(packageRoot, path), "utf8")));
}

/** A sentence for each import that breaks a rule. */
export function violations(imports: Import[]): string[] {
  const wrongWay = imports.flatMap((each) => {
    const rule = brokenRule(each);
    return rule ? `${each.from} imports ${each.to}: ${rule}` : [];
  });
  const groups = new Set(imports.flatMap(({ from }) => from.match(/^server\/features\/[^/]+(?=\/)/) ?? []));
  const parents = [...layers.map((layer) => `server/${layer}`), ...groups];
  return [...wrongWay, ...parents.flatMap((parent) => cycleWithin(parent, imports))];
}

function brokenRule({ from, to, typeOnly }: Import): string | undefined {
  const [source, target] = [from.split("/")[0], to.split("/")[0]];
  if (!productFolders.includes(target ?? "")) return `product code imports nothing from ${target}`;
  // The command line is a user of the typed client, like any other program.
  if (target === "client" && layerOf(from) === "host") return undefined;
  if (source === "server" && target !== "server") return `the server imports nothing from ${target}`;
  if (source !== "server") {
    const isAllowed = target !== "server" || typeOnly || layerOf(to) === "core";
    return isAllowed ? undefined : `${source} takes values from core alone`;
  }
  const [upper, lower] = [layerOf(from), layerOf(to)];
  if (!layers.includes(upper)) return `${upper} is not a layer`;
  return layers.indexOf(lower) < layers.indexOf(upper) ? `${upper} may not import ${lower}` : undefined;
}

/** The package's entry point belongs to the host. */
function layerOf(path: string): string {
  const [, layer = "index"] = path.split("/");
  return /^index(\.ts)?$/.test(layer) ? "host" : layer;
}

/** The first cycle among a folder's own files and sub-folders, told as one import for each step. */
function cycleWithin(parent: string, imports: Import[]): string[] {
  const childOf = (path: string): string | undefined =>
    path.startsWith(`${parent}/`) ? path.slice(parent.length + 1).replace(/\/.*|\.tsx?$/, "") : undefined;
  const edges = new Map<string, Map<string, Import>>();
  for (const each of imports) {
    const [from, to] = [childOf(each.from), childOf(each.to)];
    if (from && to && from !== to) edges.set(from, (edges.get(from) ?? new Map()).set(to, each));
  }

  const cleared = new Set<string>();
  function search(child: string, path: Import[]): Import[] | undefined {
    const start = path.findIndex(({ from }) => childOf(from) === child);
    if (start >= 0) return path.slice(start);
    if (cleared.has(child)) return undefined;
    for (const [next, step] of edges.get(child) ?? []) {
      const cycle = search(next, [...path, step]);
      if (cycle) return cycle;
    }
    cleared.add(child);
    return undefined;
  }

  for (const child of edges.keys()) {
    const steps = search(child, [])?.map(({ from, to }) => `${from} imports ${to}`);
    if (steps) return [`${parent} has a cycle: ${steps.join(", and ")}`];
  }
  return [];
}
