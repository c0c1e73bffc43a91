import type { Field } from "../../../core/definition/field";
import { checkForm, type FormContext } from "../../../core/definition/form";
import { type Planned, planOf } from "../../../core/definition/form-plan";
import type { Values } from "../../../core/definition/primitives";
import { matcherOf, whereOf } from "../../../core/definition/table-match";
import { keyIn, shapeOfLookup } from "../../../core/definition/table-shape";
import { orNull } from "./player";
import type { TableData } from "./table-data";

/**
 * Replaces each row that does not go with the form's other values by the first that does. Otherwise a cost centre could
 * be tried only if the sample project happened to be one of its own.
 */
export function withMatchingRows(
  fields: readonly Field[],
  entered: Values,
  context: FormContext,
  data: TableData,
): Values {
  const form = { ...entered };

  function rematch({ field, match }: Planned, cells: Values, table?: string): void {
    const shape = field.type === "lookup" ? shapeOfLookup(field) : undefined;
    if (!shape || !match?.length || !cells[field.key]) return;
    const { values } = checkForm({ fields, otherValues: "keep" }, form, context);
    const row = table === undefined ? undefined : (values[table] as Values[] | undefined)?.[0];
    const scope = { form: values, row, starter: context.starter, steps: {}, tables: data.tables };
    const where = orNull(() => whereOf(match, shape, scope));
    const chosen = data.tables.row(shape.name, keyIn(shape, cells[field.key]));
    if (!where || (chosen && matcherOf(shape, where)(chosen))) return;
    cells[field.key] = keyIn(shape, data.matching(shape.name, where)[0]) || null;
  }

  for (const [key, planned] of planOf(fields)) {
    rematch(planned, form);
    // A made-up request has the same values in every line.
    const lines = planned.columns && (form[key] as Values[] | undefined);
    if (!lines?.[0]) continue;
    for (const column of planned.columns?.values() ?? []) rematch(column, lines[0], key);
    form[key] = lines.map(() => lines[0] as Values);
  }
  return form;
}
