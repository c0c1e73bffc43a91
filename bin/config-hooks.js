// Node's module hooks for assent.config.ts, which may lie in any folder.
let assent;

export function initialize(url) {
  assent = url;
}

export async function resolve(specifier, context, next) {
  if (specifier === "assent") return { url: assent, format: "module", shortCircuit: true };
  const found = await next(specifier, context);
  // As CommonJS it would require a second copy of Assent.
  return found.url.endsWith(".ts") ? { ...found, format: "module" } : found;
}
