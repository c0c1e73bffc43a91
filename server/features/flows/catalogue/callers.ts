import { type Problem, quoted } from "../../../core/definition/checking/problem";
import type { Field } from "../../../core/definition/field";
import { signatureOf } from "../../../core/definition/field";
import type { Graph } from "../../../core/definition/graph";
import { type Input, startInputsOf } from "./flow-types";

/** Warns of the changes from one version's form to the next that would break a program written for the first. */
export function brokenCallers(before: Graph, after: Graph): Problem[] {
  const changes = [
    ...changedFields(before.fields, after.fields),
    ...changedInputs(startInputsOf(before), startInputsOf(after), after.fields),
  ];
  return changes.map(([[field, ...column], change]) => ({
    severity: "warning",
    code: "breaksCallers",
    field,
    message: `Field "${[field, ...column].join(".")}" ${change}, which can break programs that use this flow through the API.`,
  }));
}

/** A field's key, followed by a column's if it is one, and what happens to it. */
type Change = [path: string[], change: string];

function* changedFields(before: readonly Field[], after: readonly Field[], table: string[] = []): Generator<Change> {
  for (const old of before) {
    if (old.type === "section") continue;
    const path = [...table, old.key];
    const field = after.find(({ key }) => key === old.key);
    if (!field) yield [path, "is gone"];
    else if (kindOf(field) !== kindOf(old)) yield [path, "holds another kind of value"];
    else if (old.type === "table" && field.type === "table") yield* changedFields(old.columns, field.columns, path);
    else if ("options" in old && "options" in field) {
      const lost = old.options.filter(({ value }) => !field.options.some((option) => option.value === value));
      if (lost.length > 0) yield [path, `no longer offers ${quoted(lost.map(({ value }) => value))}`];
    }
  }
}

function* changedInputs(before: Input[], after: Input[], fields: Field[], table: string[] = []): Generator<Change> {
  const sameAs = ({ field }: Input, among: Input[]): Input | undefined =>
    among.find((other) => other.field.key === field.key);
  for (const input of after) {
    const path = [...table, input.field.key];
    const old = sameAs(input, before);
    if (input.needed && !old?.needed) yield [path, "must now be filled in at the start"];
    if (old?.field.type === "table") yield* changedInputs(old.columns, input.columns, [], path);
  }
  for (const old of before) {
    const { key } = old.field;
    const stays = fields.some((field) => field.key === key && kindOf(field) === kindOf(old.field));
    if (stays && !sameAs(old, after)) yield [[key], "can no longer be filled in at the start"];
  }
}

/** A field's type as a program sees it. Text and long text are sent alike, so they count as one. */
function kindOf(field: Field): string {
  return signatureOf(field).replace("longText", "text");
}
