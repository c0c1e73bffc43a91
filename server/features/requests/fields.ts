import { compilePublished } from "../../core/definition/expression";
import type { Column, Field } from "../../core/definition/field";
import type { Graph } from "../../core/definition/graph";
import type { Json } from "../../core/definition/primitives";
import { rowHeading, shapeOfLookup, withHeadingOnly } from "../../core/definition/table-shape";
import type { State } from "../../core/engine/state";
import { screenedPart, screenedValue } from "../../core/visibility/closed-tables";
import type { Visibility } from "../../core/visibility/visibility";

const defaultSummaryLength = 3;
const tooLongForLists: Field["type"][] = ["section", "table", "longText", "attachments", "request"];

type Reader = Pick<Visibility, "field" | "closedTables">;

export function visibleFields(graph: Graph, visibility: Reader): Field[] {
  return graph.fields.filter(({ key }) => visibility.field(key)).map((field) => screened(graph, visibility, field));
}

/** The values that stand for a request in a list, each with what is needed to format it. */
export function summaryOf(graph: Graph, { form }: State, visibility: Reader): { field: Field; value: Json }[] {
  const { summary } = graph.flow;
  const candidates = summarised(graph) ?? graph.fields.filter(({ type }) => !tooLongForLists.includes(type));
  return candidates
    .filter(({ key }) => form[key] !== undefined && visibility.field(key))
    .slice(0, summary?.length ?? defaultSummaryLength)
    .map((field) => {
      const value = screenedValue(field, form[field.key] ?? null, visibility.closedTables);
      if (field.type === "lookup") {
        const heading = withHeadingOnly({ ...field, showWhen: undefined });
        return { field: heading, value: rowHeading(shapeOfLookup(field), value) };
      }
      return { field: withChosenOptions(screened(graph, visibility, field), value), value };
    });
}

/** A field may have thousands of options, which a list would repeat in every row. */
function withChosenOptions(field: Field, value: Json): Field {
  if (!("options" in field)) return field;
  const chosen = new Set<unknown>(Array.isArray(value) ? value : [value]);
  return { ...field, options: field.options.filter((option) => chosen.has(option.value)) };
}

/** The first sum of money that the reader may see, looking in the summary first. */
export function amountOf(graph: Graph, { form }: State, visibility: Reader): { field: Field; value: Json } | undefined {
  const field = [...(summarised(graph) ?? []), ...graph.fields].find(
    (field) => "currency" in field && field.currency && form[field.key] !== undefined && visibility.field(field.key),
  );
  return field && { field: screened(graph, visibility, field), value: form[field.key] ?? null };
}

function summarised({ flow, fields }: Graph): Field[] | undefined {
  return flow.summary?.flatMap((key) => fields.filter((field) => field.key === key));
}

/** A field without its `showWhen` or `match`, if that reads a field or a table which the reader cannot see. */
function screened({ fields }: Graph, visibility: Reader, field: Field): Field {
  function screen<Part extends Field | Column>(part: Part, columns?: Column[]): Part {
    const isHidden = (source: string): boolean =>
      !compilePublished(source, fields, { columns }).reads.fields.every(visibility.field);
    let shown = screenedPart(part, visibility.closedTables, fields, columns);
    if (shown.showWhen && isHidden(shown.showWhen)) shown = { ...shown, showWhen: undefined };
    if (shown.type === "lookup" && Object.values(shown.match ?? {}).some(isHidden))
      shown = { ...shown, match: undefined };
    return shown as Part;
  }
  if (field.type !== "table") return screen(field);
  return { ...screen(field), columns: field.columns.map((column) => screen(column, field.columns)) };
}
