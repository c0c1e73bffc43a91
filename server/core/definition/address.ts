import { ExpressionError, failures } from "./language/error";
import { isBlank } from "./plain-json";
import type { Json } from "./primitives";
import type { Parts } from "./request-parts";
import { isConfinedPath } from "./service";

const placeholder = /\{([^{}]*)\}/g;
/** Most servers refuse a longer request line. */
const maxLength = 8_000;

export function placeholdersIn(path: string): string[] {
  return [...path.matchAll(placeholder)].map(([, name = ""]) => name);
}

/**
 * The path with its parameters and query, encoded. It throws an `ExpressionError` if a value could make it name another
 * resource. A blank query value is left out, and a list repeats its name.
 */
export function filledPath(template: string, { params, query }: Parts<Json>): string {
  if (!params && !query) return template;
  const path = assembled(template, params ?? {}, query ?? {}, { segment, text: encoded });
  if (path.length > maxLength) throw new ExpressionError(failures.addressTooLong);
  if (!isConfinedPath(path.split("?", 1)[0] ?? "")) throw new ExpressionError(failures.unsafeParameter);
  return path;
}

/** Like `filledPath`, for people to read. A value that is `undefined` is hidden from them, and shows as `{name}`. */
export function shownPath(template: string, { params = {}, query = {} }: Parts<Json | undefined>): string {
  const text = (value: Json | undefined, name: string): string => (value === undefined ? `{${name}}` : encoded(value));
  return assembled(template, params, query, { segment: text, text });
}

function assembled<Value extends Json | undefined>(
  template: string,
  params: Record<string, Value>,
  query: Record<string, Value>,
  write: Record<"segment" | "text", (value: Value, name: string) => string>,
): string {
  const path = template.replace(placeholder, (whole, name: string) =>
    Object.hasOwn(params, name) ? write.segment(params[name] as Value, name) : whole,
  );
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    ((Array.isArray(value) ? value : [value]) as Value[])
      .filter((item) => item === undefined || !isBlank(item))
      .map((item) => `${encodeURIComponent(name)}=${write.text(item, name)}`),
  );
  return pairs.length === 0 ? path : path + (path.includes("?") ? "&" : "?") + pairs.join("&");
}

/**
 * One part of a path. `PO/7` is sent as `PO%2F7`. Some servers decode that slash before they route, so no piece between
 * slashes may be empty or a dot: `/orders/{id}` must never become `/orders/`.
 */
function segment(value: Json): string {
  if (isBlank(value) || String(value).trim() === "") throw new ExpressionError(failures.blankParameter);
  const text = encoded(value);
  const pieces = String(value).split(/\/|%(?:25)*2f/i);
  if (pieces.some((piece) => /^\s*(\.|%(25)*2e)?\s*(;|$)/i.test(piece))) {
    throw new ExpressionError(failures.unsafeParameter);
  }
  return text;
}

function encoded(value: Json): string {
  if (typeof value === "object") throw new ExpressionError(failures.notAddressable);
  return encodeURIComponent(value);
}
