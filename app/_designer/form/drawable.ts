import { compileExpression, ExpressionError } from "@/server/core/definition/expression";
import type { Column, Field } from "@/server/core/definition/field";
import { columnsAt } from "@/server/core/definition/field-path";
import type { Flow } from "@/server/core/definition/flow";
import type { StepRule } from "@/server/core/definition/form-rule";
import { memoised } from "@/server/core/definition/memo";
import type { TableShape } from "@/server/core/definition/table-shape";

/** A draft's form without the expressions that do not compile, since the form renderer assumes that all do. */
export const drawable = memoised((form: Field[]): Field[] => {
  function works(source: string, columns?: Column[]): boolean {
    try {
      compileExpression(source, form, { otherValues: "keep", columns });
      return true;
    } catch (error) {
      if (error instanceof ExpressionError) return false;
      throw error;
    }
  }

  function withoutBrokenExpressions(given: Field, columns?: Column[]): Field {
    const field = given.showWhen && !works(given.showWhen, columns) ? { ...given, showWhen: undefined } : given;
    if ("defaultFrom" in field && field.defaultFrom && !works(field.defaultFrom))
      return { ...field, defaultFrom: undefined };
    if (field.type === "computed" && !works(field.value, columns)) return { ...field, value: "null" };
    if (field.type === "lookup" && field.match) {
      const match = Object.entries(field.match).filter(([, source]) => works(source, columns));
      return { ...field, match: Object.fromEntries(match) };
    }
    if (field.type !== "table") return field;
    return {
      ...field,
      columns: field.columns.map((column) => withoutBrokenExpressions(column, field.columns) as Column),
    };
  }

  return form.map((field) => withoutBrokenExpressions(field));
});

/** Those of a draft's rules that compile, and that its starter would be asked to meet. */
export function drawableRules(
  { rules = [] }: Flow,
  { all, shown, editable }: { all: Field[]; shown: Field[]; editable: string[] },
  shapes?: TableShape[],
): StepRule[] {
  return rules.flatMap((rule) => {
    try {
      const options = { columns: columnsAt(all, rule.field), tables: shapes, gives: "yesNo" } as const;
      const { reads } = compileExpression(rule.must, shown, options);
      const isForLater = (key: string): boolean =>
        !editable.includes(key) && shown.some((field) => field.key === key && field.type !== "computed");
      return [{ ...rule, shapes, mayFix: true, waitsFor: reads.fields.filter(isForLater) }];
    } catch (error) {
      if (error instanceof ExpressionError) return [];
      throw error;
    }
  });
}
