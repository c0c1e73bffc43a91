import type { Attribute } from "../definition/attribute";
import { decimalOf } from "../definition/decimal";
import { fold } from "../definition/fold";
import { memoised } from "../definition/memo";
import type { Json } from "../definition/primitives";
import type { Directory, Person } from "./world";

/** Gives `Directory.withAttribute`. An attribute is indexed when it is first searched. */
export function attributeIndex(people: readonly Person[]): Directory["withAttribute"] {
  const indexOf = memoised((attribute: Attribute) => {
    const index = new Map<string, Person[]>();
    for (const person of people) {
      for (const item of [person.attributes?.[attribute.key] ?? []].flat()) {
        const key = matchKey(attribute, item);
        if (!index.get(key)?.push(person)) index.set(key, [person]);
      }
    }
    return index;
  });
  return (attribute, value) => indexOf(attribute).get(matchKey(attribute, value)) ?? [];
}

/** The people whose attribute matches a value, or any of a list of values. A department answers to its former names. */
export function peopleMatching(directory: Directory, attribute: Attribute, sought: Json | undefined): Person[] {
  const found = [sought ?? []].flat().flatMap((value) => {
    const department = attribute.type === "department" ? directory.department(`${value}`) : undefined;
    return directory.withAttribute(attribute, department?.name ?? value);
  });
  return [...new Set(found)];
}

/** Amounts match however they are written, and texts in any letter case. */
function matchKey({ type }: Attribute, value: Json): string {
  const amount = type === "number" || type === "money" ? decimalOf(value) : undefined;
  return fold(`${amount ?? value}`.trim());
}
