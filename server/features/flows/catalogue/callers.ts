import { type Problem, quoted } from "../../../core/definition/checking/problem";
import type { Field } from "../../../core/definition/field";
import { signatureOf } from "../../../core/definition/field";
import type { Graph } from "../../../core/definition/graph";
import { type Wording, wording } from "../../../core/definition/wording";
import { type Input, startInputsOf } from "./flow-types";

/** Warns of the changes from one version's form to the next that would break a program written for the first. */
export function brokenCallers(before: Graph, after: Graph): Problem[] {
  const changes = [
    ...changedFields(before.fields, after.fields),
    ...changedInputs(startInputsOf(before), startInputsOf(after), after.fields),
  ];
  return changes.map(([path, change]) => {
    const worded = wording(
      `Field "${path.join(".")}" ${change.en}, which can break programs that use this flow through the API.`,
      `字段“${path.join(".")}”${change["zh-CN"]}，可能影响通过 API 使用此流程的程序。`,
    );
    return { severity: "warning", code: "breaksCallers", field: path[0], message: worded.en, wording: worded };
  });
}

/** A field's key, followed by a column's if it is one, and what happens to it. */
type Change = [path: string[], change: Wording];

function* changedFields(before: readonly Field[], after: readonly Field[], table: string[] = []): Generator<Change> {
  for (const old of before) {
    if (old.type === "section") continue;
    const path = [...table, old.key];
    const field = after.find(({ key }) => key === old.key);
    if (!field) yield [path, wording("is gone", "已被删除")];
    else if (kindOf(field) !== kindOf(old)) yield [path, wording("holds another kind of value", "的值类型已改变")];
    else if (old.type === "table" && field.type === "table") yield* changedFields(old.columns, field.columns, path);
    else if ("options" in old && "options" in field) {
      const lost = old.options.filter(({ value }) => !field.options.some((option) => option.value === value));
      if (lost.length > 0) yield [path, lostOptions(lost.map(({ value }) => value))];
    }
  }
}

function lostOptions(values: string[]): Wording {
  return wording(`no longer offers ${quoted(values)}`, `少了 ${values.length} 个选项（如“${values[0]}”）`);
}

function* changedInputs(before: Input[], after: Input[], fields: Field[], table: string[] = []): Generator<Change> {
  const sameAs = ({ field }: Input, among: Input[]): Input | undefined =>
    among.find((other) => other.field.key === field.key);
  for (const input of after) {
    const path = [...table, input.field.key];
    const old = sameAs(input, before);
    if (input.needed && !old?.needed)
      yield [path, wording("must now be filled in at the start", "现在必须在发起时填写")];
    if (old?.field.type === "table") yield* changedInputs(old.columns, input.columns, [], path);
  }
  for (const old of before) {
    const { key } = old.field;
    const stays = fields.some((field) => field.key === key && kindOf(field) === kindOf(old.field));
    if (stays && !sameAs(old, after))
      yield [[key], wording("can no longer be filled in at the start", "不能再在发起时填写")];
  }
}

/** A field's type as a program sees it. Text and long text are sent alike, so they count as one. */
function kindOf(field: Field): string {
  return signatureOf(field).replace("longText", "text");
}
