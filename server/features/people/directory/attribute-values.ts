import type { Attribute } from "../../../core/definition/attribute";
import { type LookUp, readValue } from "../../../core/definition/field-value";
import { Fault } from "../../../core/definition/form-problem";
import type { Values } from "../../../core/definition/primitives";
import type { Person } from "../../../core/engine/world";
import type { Refusal } from "../../../core/refusal";
import { refusal } from "./refusals";

/** Every process holds everyone's attributes in memory, so a text is shorter than in a form unless `maxLength` says so. */
const defaultMaxLength = 2_000;

/** One value in its normal form, or `null` for a blank. */
export function readAttribute(attribute: Attribute, value: unknown, lookUp: LookUp): ReturnType<typeof readValue> {
  const isText = attribute.type === "text" || attribute.type === "longText";
  const field = isText ? { ...attribute, maxLength: attribute.maxLength ?? defaultMaxLength } : attribute;
  return readValue(field, isText && typeof value === "string" ? value.trim() : value, { lookUp });
}

/** A person's attributes with the `given` ones laid over them. */
export function withAttributes(
  { username, attributes: present }: Person,
  given: Values,
  attributes: readonly Attribute[],
  lookUp: LookUp,
): { values: Values; faults: Refusal[] } {
  const values = { ...present };
  const faults: Refusal[] = [];
  for (const [key, sent] of Object.entries(given)) {
    const attribute = attributes.find((each) => each.key === key);
    if (!attribute) {
      const message = `"${username}" was given the attribute "${key}", which does not exist. Define it first.`;
      faults.push(refusal("UNKNOWN_ATTRIBUTE", message, { username, other: key }));
      continue;
    }
    const value = readAttribute(attribute, sent, lookUp);
    if (value instanceof Fault) {
      const problem = value.at(key, `${attribute.label} of "${username}"`);
      faults.push(refusal("BAD_ATTRIBUTE_VALUE", problem.message, { username, other: attribute.label, problem }));
    } else if (value === null) delete values[key];
    else values[key] = value;
  }
  return { values, faults };
}

/** Those of a person's attributes of this type that name `from`, with `to` in its place. */
export function renamedIn(
  { attributes: values = {} }: Person,
  attributes: readonly Attribute[],
  type: "person" | "department",
  { from, to }: { from: string; to: string },
): Values | undefined {
  const renamed = attributes.flatMap((attribute) => {
    const value = values[attribute.key];
    if (attribute.type !== type || ![value].flat().includes(from)) return [];
    return [[attribute.key, Array.isArray(value) ? value.map((name) => (name === from ? to : name)) : to]];
  });
  return renamed.length > 0 ? Object.fromEntries(renamed) : undefined;
}
