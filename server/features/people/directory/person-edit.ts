import { dequal } from "dequal";
import { isRecord } from "../../../core/definition/plain-json";
import type { Values } from "../../../core/definition/primitives";
import type { ListedPerson } from "../../../runtime/directory/snapshot";
import { type Edit, mergeEdit } from "../../../runtime/edits";
import type { PersonChange } from "./changes";

const prefix = "attributes.";
const blank = { email: null, manager: null, externalId: null, calendar: null, locale: null, timeZone: null };

/**
 * `mergeEdit` for a person. Each attribute counts as a value of its own, such as `attributes.grade`, so two editors who
 * change different ones do not conflict.
 */
export function mergePersonEdit(
  { was, attributes: sent, ...rest }: PersonChange & Edit,
  person: ListedPerson | undefined,
): PersonChange {
  const keys = Object.keys(sent ?? {});
  const flat = (values: unknown): Record<string, unknown> =>
    Object.fromEntries(keys.map((key) => [prefix + key, (isRecord(values) ? values[key] : null) ?? null]));
  const merged: Record<string, unknown> = mergeEdit(
    { ...rest, ...flat(sent), was: was?.attributes ? { ...flat(was.attributes), ...was } : was },
    person && { ...blank, ...person, ...flat(person.attributes) },
  );
  const attributes = Object.fromEntries(keys.map((key) => [key, merged[prefix + key]])) as Values;
  for (const key of keys) delete merged[prefix + key];
  return { ...(merged as PersonChange), ...(sent && { attributes }) };
}

/** The audit log names the attributes that changed, but holds no value: an attribute may be made private later. */
export function auditedChange(
  { attributes, ...change }: PersonChange,
  before?: ListedPerson,
  after?: ListedPerson,
): Values {
  const changed = Object.keys(attributes ?? {}).filter(
    (key) => !dequal(before?.attributes?.[key], after?.attributes?.[key]),
  );
  return { ...(change as Values), ...(changed.length > 0 && { attributes: changed }) };
}
