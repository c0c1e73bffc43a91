import { isRecord } from "./plain-json";
import type { Json } from "./primitives";

/** The value at a path such as `data.items` in a reply, or the whole reply without one. It is undefined if missing. */
export function valueAt(reply: Json | undefined, path?: string): Json | undefined {
  if (path === undefined) return reply;
  // A name may hold dots itself, as OData's `@odata.nextLink` does.
  if (isRecord(reply) && Object.hasOwn(reply, path)) return reply[path];
  const dot = path.indexOf(".");
  const [name, rest] = dot < 0 ? [path] : [path.slice(0, dot), path.slice(dot + 1)];
  if (Array.isArray(reply)) return /^\d+$/.test(name) ? valueAt(reply[Number(name)], rest) : undefined;
  return isRecord(reply) && Object.hasOwn(reply, name) ? valueAt(reply[name], rest) : undefined;
}
