import { DateTime } from "luxon";
import type { Field } from "../../../core/definition/field";
import type { Graph } from "../../../core/definition/graph";
import { mayStart, type Viewer } from "../../../core/engine";
import { stepFacts } from "../../../core/engine/facts";
import type { Snapshot } from "../../../runtime/directory/snapshot";
import { paced } from "../../../runtime/pace";
import { type Diagram, diagramOf } from "../../requests/detail/diagram";
import { caseFinder, type Found } from "./cases";
import { type Finding, Findings, type Untaken } from "./findings";
import { type MatrixFinding, matrixFindings } from "./matrix-findings";
import { OutcomeCache } from "./outcome-cache";
import { Player } from "./player";
import { type PastRequest, type Reroute, Reroutes } from "./reroutes";
import { type SampleSources, sampleOfAttribute } from "./samples";
import { type TableContents, TableData } from "./table-data";
import { viewpointsIn } from "./viewpoint";

const peoplePerUpdate = 50;

export interface Rehearsal {
  draft: Graph;
  rows?: TableContents;
  directory: Omit<Snapshot, "revision">;
  now: number;
  viewer: Viewer;
  past: { total: number; pages: AsyncIterable<Iterable<PastRequest>> | Iterable<Iterable<PastRequest>> };
}

export interface Report {
  /** Those who may start the flow, and the made-up requests that they were given in all. */
  people: number;
  cases: number;
  /** Whether there were more combinations of values than were tried. */
  capped: boolean;
  findings: Finding[];
  untaken: Untaken[];
  matrices: MatrixFinding[];
  past: { compared: number; changed: number; partlyHidden: boolean; reroutes: Reroute[] };
  /** The draft, with its sub-processes expanded. */
  diagram: Diagram;
  fields: Field[];
}

export type Update = { stage: "people" | "past"; done: number; total: number } | { stage: "done"; report: Report };

/** Plays a draft for everyone who may start it, and then for past requests. It writes nothing and calls nothing. */
export async function* rehearse(rehearsal: Rehearsal, signal?: AbortSignal): AsyncGenerator<Update> {
  const { draft, directory, now, viewer, past } = rehearsal;
  const data = new TableData(draft, directory, rehearsal.rows);
  const world = { now, directory, tables: data.tables };
  const yieldIfDue = paced(signal);
  const outcomes = new OutcomeCache(new Player(draft, world));

  const people = directory.people.filter(({ username, active }) => active && mayStart(draft, username, world));
  const findCases = caseFinder(outcomes, sampleSourcesOf(rehearsal, data), yieldIfDue);
  const viewpointOf = viewpointsIn(outcomes.player.graph);
  const searches = new Map<string, Found>();
  const findings = new Findings(draft);
  let cases = 0;

  for (const [done, person] of people.entries()) {
    if (done % peoplePerUpdate === 0) yield { stage: "people", done, total: people.length };
    const viewpoint = viewpointOf(stepFacts({ graph: draft, state: { starter: person.username }, world }));
    const found = searches.get(viewpoint) ?? (await findCases(person));
    searches.set(viewpoint, found);
    for (const each of found.cases) {
      findings.add(person.username, each.form, outcomes.outcomeOf(person, each));
      cases++;
      await yieldIfDue();
    }
  }

  const reroutes = new Reroutes(draft, outcomes, viewer);
  let compared = 0;
  for await (const page of past.pages) {
    yield { stage: "past", done: compared, total: past.total };
    for (const request of page) {
      reroutes.add(request);
      compared++;
      await yieldIfDue();
    }
  }

  const report: Report = {
    people: people.length,
    cases,
    capped: [...searches.values()].some(({ capped }) => capped),
    findings: findings.list(),
    untaken: findings.untaken(),
    matrices: await matrixFindings({
      draft,
      world,
      data,
      starters: people.map(({ username }) => username),
      yieldIfDue,
    }),
    past: { compared, changed: reroutes.count, partlyHidden: reroutes.partlyHidden, reroutes: reroutes.list() },
    diagram: diagramOf(draft, { choiceAt: () => true }),
    fields: draft.fields,
  };
  yield { stage: "done", report };
}

function sampleSourcesOf(
  { directory: { people, departments, calendar, attributes }, now }: Rehearsal,
  tables: TableData,
): SampleSources {
  const active = people.filter((person) => person.active);
  const samples = new Map(attributes.map((attribute) => [attribute.key, sampleOfAttribute(attribute, active)]));
  return {
    attributeValues: (key) => samples.get(key) ?? [],
    today: DateTime.fromMillis(now, { zone: calendar.timeZone }).toISODate() ?? "",
    colleague: (active.find(({ manager }) => manager) ?? active[0])?.username ?? "",
    departments: departments.map(({ name }) => name),
    tables,
  };
}
