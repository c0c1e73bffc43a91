import type { Field } from "../../../core/definition/field";
import { withHeadingOnly } from "../../../core/definition/table-shape";
import type { ViewColumn } from "../../../core/definition/view-columns";
import { inAudience } from "../../../core/engine";
import { administeredVersions, type Reader } from "../../../runtime/actions/access";
import { calendarFields } from "./calendar";
import { type NamedView, viewsOf } from "./saved";
import { knownColumns, mayStart, requestsInvolving, sourceOf } from "./source";

export interface ViewableFlow {
  name: string;
  title: string;
  /** Whether the reader owns it, or may open any of its requests. */
  hasTable: boolean;
  hasCalendar: boolean;
}

export interface Description {
  name: string;
  title: string;
  columns: ViewColumn[];
  views: NamedView[];
  /** The keys of the fields that `view.calendar` can show, with its default first. */
  calendarFields: string[];
  /** The columns of the team calendar's dates, if the flow has one. */
  teamCalendar?: { field: string; until?: string };
}

/** The flows of which the reader has a table or a calendar to look at. */
export async function viewableFlows(reader: Reader): Promise<ViewableFlow[]> {
  const { tx, runtime } = reader.unit;
  const owned = await administeredVersions(reader);
  const newest = await tx.$queryRaw<{ id: bigint; hasTable: boolean }[]>`
    SELECT (array_agg(id ORDER BY version DESC))[1] AS id,
      bool_or(${!owned} OR id = ANY (${owned ?? []}::bigint[]) OR id IN (
        SELECT DISTINCT define_id FROM process_instance WHERE id IN ${requestsInvolving(reader.me.username)})) AS "hasTable"
    FROM process_define GROUP BY name`;

  const flows: ViewableFlow[] = [];
  for (const { id, hasTable } of newest) {
    const { flow } = await runtime.definitions.version(tx, id);
    const hasCalendar = flow.teamCalendar
      ? hasTable || mayStart(reader, flow)
      : hasTable && flow.form.some(({ type }) => type === "dateRange");
    if (hasTable || hasCalendar) flows.push({ name: flow.name, title: flow.title, hasTable, hasCalendar });
  }
  return flows.sort((one, other) => one.title.localeCompare(other.title));
}

export async function describeFlow(reader: Reader, name: string): Promise<Description> {
  const source = await sourceOf(reader, name);
  const known = await knownColumns(source);
  const { title, teamCalendar } = source.flow;
  return {
    name: source.flow.name,
    title,
    columns: [...known.values()].map((column) => ({ ...column, field: column.field && bare(column.field) })),
    views: await viewsOf(source, known),
    calendarFields: calendarFields(source, known),
    teamCalendar: teamCalendar && { field: teamCalendar.field, until: teamCalendar.until },
  };
}

/** The views that the reader's dashboard draws: those of their own, of their flows, and that are shared with them. */
export async function chartsOf(reader: Reader): Promise<(NamedView & { columns: ViewColumn[] })[]> {
  const { unit, me, directory } = reader;
  const charted = await unit.tx.$queryRaw<{ name: string }[]>`
    SELECT flow AS name FROM saved_view WHERE chart
    UNION SELECT name FROM process_define WHERE content -> 'views' IS NOT NULL`;
  const flows = charted.length > 0 ? await viewableFlows(reader) : [];

  const charts = [];
  for (const flow of flows.filter(({ name, hasTable }) => hasTable && charted.some((each) => each.name === name))) {
    const { views, columns } = await describeFlow(reader, flow.name);
    for (const each of views) {
      const { chart, owner, sharedWith = {}, view } = each;
      if (!chart || (owner && owner.username !== me.username && !inAudience(sharedWith, me, directory))) continue;
      const drawn = [view.groupBy?.[0]?.column, view.totals?.[0]?.column].filter((name) => name !== undefined);
      const own = columns.filter(({ name }) => drawn.includes(name));
      if (view.groupBy?.length && own.length === new Set(drawn).size) charts.push({ ...each, columns: own });
    }
  }
  return charts;
}

/** A field with only what shows its values. Its expressions may name fields and tables that the reader cannot see. */
function bare(field: Field): Field {
  const { key, label } = field;
  if (field.type === "computed") return { key, label, type: field.type, value: "null" };
  if (field.type === "lookup")
    return { key, label, type: field.type, table: field.table, shapes: withHeadingOnly(field).shapes };
  const { showWhen, shapes, help, ...rest } = field;
  return "defaultFrom" in rest ? { ...rest, defaultFrom: undefined } : rest;
}
