import type { ExpressionOptions } from "../expression";
import type { Field } from "../field";
import { readValue } from "../field-value";
import type { FormSpec } from "../form";
import { type Plan, planOf } from "../form-plan";
import { Fault } from "../form-problem";
import { cycles } from "../walk";
import { checkExpression } from "./expressions";
import { error, type Problems, quoted, repeated } from "./problem";

export function* checkFields({ fields, otherValues }: FormSpec): Problems {
  // The form is filled in before any step has run.
  const problems = [...checkLevel(fields, "", fields, { otherValues, steps: new Map() })];
  yield* problems;
  if (!problems.some(({ code }) => code === "badExpression")) yield* checkOrder(planOf(fields), "");
}

/** `level` is the form's own fields, or one table's columns. */
function* checkLevel(
  level: readonly Field[],
  prefix: string,
  form: readonly Field[],
  options: ExpressionOptions,
): Problems {
  for (const key of repeated(level.map((field) => field.key))) {
    yield error({ field: prefix + key }, "duplicateField", "shares its key with another field");
  }
  for (const field of level) {
    const place = { field: prefix + field.key };
    if (field.showWhen) yield* checkExpression(place, "showWhen", field.showWhen, form, { ...options, gives: "yesNo" });

    if (field.type === "computed") {
      yield* checkExpression(place, "value", field.value, form, {
        ...options,
        gives: field.currency ? "number" : undefined,
        currency: field.currency,
      });
    } else if (field.type === "table") {
      yield* checkLevel(field.columns, `${field.key}.`, form, { ...options, columns: field.columns });
    } else if ("default" in field) {
      const value = readValue(field, field.default, {});
      if (value instanceof Fault) yield error(place, "badDefault", `has a default that ${value.predicate}`);
    }

    if ("min" in field && (field.min ?? -Infinity) > (field.max ?? Infinity)) {
      yield error(place, "emptyRange", "has a min above its max");
    }
    const values = "options" in field ? [...repeated(field.options.map((option) => option.value))] : [];
    if (values.length > 0) yield error(place, "duplicateOption", `offers ${quoted(values)} more than once`);
  }
}

function* checkOrder(plan: Plan, prefix: string): Problems {
  for (const keys of cycles(plan.keys(), (key) => plan.get(key)?.needs ?? [])) {
    for (const key of keys) {
      yield error({ field: prefix + key }, "fieldCycle", `depends on itself, by way of ${quoted(keys)}`);
    }
  }
  for (const [key, { columns }] of plan) if (columns) yield* checkOrder(columns, `${key}.`);
}
