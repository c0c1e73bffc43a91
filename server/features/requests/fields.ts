import { compilePublished } from "../../core/definition/expression";
import type { Column, Field } from "../../core/definition/field";
import type { Graph } from "../../core/definition/graph";
import type { Json } from "../../core/definition/primitives";
import type { State } from "../../core/engine/state";
import type { Sight } from "../../core/visibility/sight";

const defaultSummaryLength = 3;
const tooLongForLists: Field["type"][] = ["section", "table", "longText", "attachments"];

type Reader = Pick<Sight, "field">;

export function visibleFields(graph: Graph, sight: Reader): Field[] {
  return graph.fields.filter(({ key }) => sight.field(key)).map((field) => screened(graph, sight, field));
}

/** The values that stand for a request in a list, each with what is needed to format it. */
export function summaryOf(graph: Graph, { form }: State, sight: Reader): { field: Field; value: Json }[] {
  const { summary } = graph.flow;
  const candidates = summarised(graph) ?? graph.fields.filter(({ type }) => !tooLongForLists.includes(type));
  return candidates
    .filter(({ key }) => form[key] !== undefined && sight.field(key))
    .slice(0, summary?.length ?? defaultSummaryLength)
    .map((field) => {
      const value = form[field.key] ?? null;
      return { field: withChosenOptions(screened(graph, sight, field), value), value };
    });
}

/** A field may have thousands of options, which a list would repeat in every row. */
function withChosenOptions(field: Field, value: Json): Field {
  if (!("options" in field)) return field;
  const chosen = new Set<unknown>(Array.isArray(value) ? value : [value]);
  return { ...field, options: field.options.filter((option) => chosen.has(option.value)) };
}

/** The first sum of money that the reader may see, looking in the summary first. */
export function amountOf(graph: Graph, { form }: State, sight: Reader): { field: Field; value: Json } | undefined {
  const field = [...(summarised(graph) ?? []), ...graph.fields].find(
    (field) => "currency" in field && field.currency && form[field.key] !== undefined && sight.field(field.key),
  );
  return field && { field: screened(graph, sight, field), value: form[field.key] ?? null };
}

function summarised({ flow, fields }: Graph): Field[] | undefined {
  return flow.summary?.flatMap((key) => fields.filter((field) => field.key === key));
}

/** A field without its `showWhen`, if that condition names a field which the reader cannot see. */
function screened({ fields }: Graph, sight: Reader, field: Field): Field {
  function screen<Part extends Field | Column>(part: Part, columns?: Column[]): Part {
    const condition = part.showWhen && compilePublished(part.showWhen, fields, { columns });
    return condition && !condition.reads.fields.every(sight.field) ? { ...part, showWhen: undefined } : part;
  }
  if (field.type !== "table") return screen(field);
  return { ...screen(field), columns: field.columns.map((column) => screen(column, field.columns)) };
}
