import { dequal } from "dequal";
import { z } from "zod";
import { type Attribute, attributeSchema } from "../../../core/definition/attribute";
import { Fault } from "../../../core/definition/form-problem";
import type { Json } from "../../../core/definition/primitives";
import type { Directory } from "../../../core/engine/world";
import type { Snapshot } from "../../../runtime/directory/snapshot";
import { basedOn, mergeEdit } from "../../../runtime/edits";
import { refusal as editRefusal } from "../../../runtime/refusals";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { readAttribute } from "./attribute-values";
import { refusal } from "./refusals";

const maxAttributes = 100;

const editing = { isNew: z.boolean().optional(), ...basedOn };
const [text, number, money, simple, dateRange, choice, name] = attributeSchema.options;

export const attributeEdit = z.discriminatedUnion("type", [
  text.extend(editing),
  number.extend(editing),
  money.extend(editing),
  simple.extend(editing),
  dateRange.extend(editing),
  choice.extend(editing),
  name.extend(editing),
]);

/**
 * The attribute that an edit makes. A setting that is left out is unset, except `private`: values become public only if
 * the edit says so.
 */
export function mergedAttribute({ isNew, was, ...sent }: z.infer<typeof attributeEdit>, before?: Attribute): Attribute {
  if (isNew && before) throw refusal("NAME_TAKEN", `There is already an attribute "${sent.key}".`);
  // `mergeEdit` skips what is absent, so every setting that any side has is spelt out.
  const unset = Object.fromEntries(Object.keys({ ...was, ...before, ...sent }).map((key) => [key, null]));
  const merged = mergeEdit(
    { ...unset, private: before?.private ?? null, ...sent, was: was && { ...unset, ...was } },
    before && { ...unset, ...before },
  );
  const { data } = attributeSchema.safeParse(
    Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null)),
  );
  if (data) return data;
  const message = "Someone has changed this attribute since you opened it, and your settings do not fit its type.";
  throw editRefusal("CHANGED_MEANWHILE", message, { present: { ...unset, ...before } });
}

export function attributeKeyed(directory: Directory, key: string): Attribute {
  const attribute = directory.attributes.find((each) => each.key === key);
  if (!attribute) throw refusal("ATTRIBUTE_NOT_FOUND", `People have no attribute "${key}".`, { name: key });
  return attribute;
}

/**
 * Adds or changes an attribute, given the locked directory. People's values are converted where that loses nothing, as
 * from the text "3" to a number. If anyone's value would not fit, nothing is saved.
 */
export async function saveAttribute({ tx }: UnitOfWork, directory: Snapshot, attribute: Attribute): Promise<void> {
  const { key } = attribute;
  const before = directory.attributes.find((each) => each.key === key);
  if (!before && directory.attributes.length >= maxAttributes) {
    throw refusal("TOO_MANY_ATTRIBUTES", `There may be at most ${maxAttributes} attributes.`);
  }
  const converted = before ? convertedValues(directory, before, attribute) : {};
  await tx.attribute.upsert({
    where: { key },
    create: { key, definition: attribute },
    update: { definition: attribute },
  });
  if (Object.keys(converted).length === 0) return;
  await tx.$executeRaw`
    UPDATE person SET attributes = attributes || jsonb_build_object(${key}::text, converted.value)
    FROM jsonb_each(${JSON.stringify(converted)}::jsonb) converted WHERE username = converted.key`;
}

/** Removes an attribute with everyone's value of it, and gives the number of those who had one. */
export async function removeAttribute({ tx }: UnitOfWork, key: string): Promise<number> {
  await tx.attribute.delete({ where: { key } });
  return tx.$executeRaw`UPDATE person SET attributes = nullif(attributes - ${key}::text, '{}') WHERE attributes ? ${key}::text`;
}

/** The values that are written differently under the new definition, by username. */
function convertedValues(directory: Snapshot, before: Attribute, after: Attribute): Record<string, Json> {
  const changesCurrency = before.type === "money" && after.type === "money" && before.currency !== after.currency;
  const lookUp = {
    person: (name: string) => directory.person(name)?.username,
    department: (name: string) => directory.department(name)?.name,
  };
  const converted: [string, Json][] = [];
  const unfit: string[] = [];
  for (const { username, attributes } of directory.people) {
    const stored = attributes?.[after.key];
    if (stored === undefined) continue;
    const value = readAttribute(after, stored, lookUp);
    if (value instanceof Fault || value === null || changesCurrency) unfit.push(username);
    else if (!dequal(value, stored)) converted.push([username, value]);
  }
  if (unfit.length === 0) return Object.fromEntries(converted);
  const names = unfit.slice(0, 5).join(", ") + (unfit.length > 5 ? ", …" : "");
  const message = `${unfit.length} value(s) of "${after.label}" would not fit. Change or clear them first: ${names}.`;
  throw refusal("ATTRIBUTE_VALUES_UNFIT", message, { name: names, count: unfit.length });
}
