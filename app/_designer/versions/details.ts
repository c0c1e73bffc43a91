import { dequal } from "dequal";
import { isRecord } from "@/server/core/definition/plain-json";

/** A property's name, a place in a list, or a column or option, which is known by its id and shown by its label. */
export type Part = string | number | { id: string; label: string };

/** One single value that differs, however deep it lies. */
export interface Detail {
  path: Part[];
  kind: "value" | "added" | "removed" | "reordered";
  before?: unknown;
  after?: unknown;
}

type Item = Record<string, unknown>;

/** The values that differ between two settings. A list of names counts as one value. */
export function detailsOf(before: unknown, after: unknown, path: Part[] = []): Detail[] {
  if (dequal(before, after)) return [];
  if (isOptional(before, isRecord) && isOptional(after, isRecord)) {
    const keys = Object.keys({ ...before, ...after });
    if (keys.length === 0) return [{ path, kind: before ? "removed" : "added" }];
    return keys.flatMap((key) => detailsOf(before?.[key], after?.[key], [...path, key]));
  }
  if (isOptional(before, isItemList) && isOptional(after, isItemList)) {
    const [olds, news] = [before ?? [], after ?? []];
    const items = [...olds, ...news];
    if (items.length > 0) return (items.every(partOf) ? byId : byPlace)(olds, news, path);
  }
  // A single value has become a group of settings, as when "pass the step" becomes a list of people to ask.
  if ([before, after].some((value) => isRecord(value) || (isItemList(value) && value.length > 0))) {
    return [...detailsOf(before, undefined, path), ...detailsOf(undefined, after, path)];
  }
  return [{ path, kind: "value", before, after }];
}

export function isReordered(olds: unknown[], news: unknown[]): boolean {
  const shared = (names: unknown[], others: unknown[]): unknown[] =>
    [...new Set(names)].filter((name) => others.includes(name));
  return !dequal(shared(olds, news), shared(news, olds));
}

function byPlace(olds: Item[], news: Item[], path: Part[]): Detail[] {
  const length = Math.max(olds.length, news.length);
  return Array.from({ length }).flatMap((_, place) =>
    detailsOf(olds[place], news[place], length > 1 ? [...path, place + 1] : path),
  );
}

function byId(olds: Item[], news: Item[], path: Part[]): Detail[] {
  const indexed = (items: Item[]): Map<unknown, Item> => new Map(items.map((item) => [partOf(item)?.id, item]));
  const [before, after] = [indexed(olds), indexed(news)];
  const details = [...new Map([...before, ...after])].flatMap(([id, item]): Detail[] => {
    const place = [...path, partOf(item) ?? ""];
    if (before.has(id) && after.has(id)) return detailsOf(before.get(id), item, place);
    return [{ path: place, kind: before.has(id) ? "removed" : "added" }];
  });
  return isReordered([...before.keys()], [...after.keys()]) ? [...details, { path, kind: "reordered" }] : details;
}

function partOf({ key, value, label }: Item): Extract<Part, object> | undefined {
  return typeof label === "string" ? { id: `${key ?? value}`, label } : undefined;
}

function isItemList(value: unknown): value is Item[] {
  return Array.isArray(value) && value.every(isRecord);
}

function isOptional<Type>(value: unknown, is: (value: unknown) => value is Type): value is Type | undefined {
  return value === undefined || is(value);
}
