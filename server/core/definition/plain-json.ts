import { limits } from "./limits";

/** Why a value cannot be stored as it is. */
export type JsonFault = "badCharacter" | "reservedKey" | "tooDeep" | "tooLarge" | "notJson";

export const jsonFaults: Record<JsonFault, string> = {
  badCharacter: "holds a NUL character or half of a surrogate pair",
  reservedKey: "uses a reserved name as a key",
  tooDeep: `is nested more than ${limits.jsonDepth} levels deep`,
  tooLarge: "is too large",
  notJson: "is not plain JSON",
};

const unstorable = /[\0\p{Cs}]/u;
const everyUnstorable = new RegExp(unstorable, "gu");

/** PostgreSQL stores neither NUL nor a lone surrogate. */
export function isStorableText(text: string): boolean {
  return !unstorable.test(text);
}

/** The same text, with a mark in place of each character that cannot be stored. */
export function storableText(text: string): string {
  return text.replace(everyUnstorable, "\uFFFD");
}

/** Someone's text, made short and safe to repeat in a message. */
export function excerpt(text: string): string {
  return storableText(text.length > 200 ? `${text.slice(0, 200)}…` : text);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === "" || (Array.isArray(value) && value.length === 0);
}

/** The first thing that keeps a value from being stored as jsonb. Size is counted roughly, in characters. */
export function findJsonFault(root: unknown, maxSize: number): { fault: JsonFault; path: string[] } | undefined {
  const path: string[] = [];
  let size = 0;

  function visit(value: unknown): JsonFault | undefined {
    size += typeof value === "string" ? value.length + 2 : 4;
    if (size > maxSize) return "tooLarge";
    if (typeof value === "string") return isStorableText(value) ? undefined : "badCharacter";
    if (value === null || typeof value === "boolean" || Number.isFinite(value)) return undefined;
    const isList = Array.isArray(value);
    if (!isList && !isRecord(value)) return "notJson";
    if (path.length >= limits.jsonDepth) return "tooDeep";
    for (const [key, item] of isList ? value.entries() : Object.entries(value)) {
      if (item === undefined && !isList) continue;
      path.push(String(key));
      const fault = (typeof key === "string" ? visitKey(key) : undefined) ?? visit(item);
      if (fault) return fault;
      path.pop();
    }
    return undefined;
  }

  function visitKey(key: string): JsonFault | undefined {
    return key in Object.prototype ? "reservedKey" : visit(key);
  }

  const fault = visit(root);
  return fault && { fault, path: path.map(excerpt) };
}
