import { compileExpression } from "../definition/expression";
import type { Column, Field } from "../definition/field";
import type { Graph } from "../definition/graph";
import type { Json } from "../definition/primitives";
import type { State } from "../engine/state";
import type { Sight } from "./sight";

const defaultSummaryLength = 3;
const tooLongForLists: Field["type"][] = ["section", "table", "longText"];

/** The fields that a reader sees, less any `showWhen` that speaks of one that they do not. */
export function visibleFields({ fields }: Graph, sight: Sight): Field[] {
  function screened<Part extends Field | Column>(part: Part, columns?: Column[]): Part {
    const condition = part.showWhen && compileExpression(part.showWhen, fields, { otherValues: "keep", columns });
    return condition && !condition.reads.fields.every(sight.field) ? { ...part, showWhen: undefined } : part;
  }
  return fields
    .filter(({ key }) => sight.field(key))
    .map((field) =>
      field.type === "table"
        ? { ...screened(field), columns: field.columns.map((column) => screened(column, field.columns)) }
        : screened(field),
    );
}

/** The values that stand for a request in a list, each with what is needed to format it. */
export function summaryOf(graph: Graph, { form }: State, sight: Sight): { field: Field; value: Json }[] {
  const filled = visibleFields(graph, sight).flatMap((field) => {
    const value = form[field.key];
    return value === undefined ? [] : [{ field, value }];
  });
  const chosen = graph.flow.summary?.flatMap((key) => filled.filter(({ field }) => field.key === key));
  return chosen ?? filled.filter(({ field }) => !tooLongForLists.includes(field.type)).slice(0, defaultSummaryLength);
}
