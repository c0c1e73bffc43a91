import { checkForm, fieldsBehind } from "../../../core/definition/form";
import type { Graph } from "../../../core/definition/graph";
import { memoised } from "../../../core/definition/memo";
import type { Values } from "../../../core/definition/primitives";
import { reaches } from "../../../core/definition/topology";
import { incidents, type Path, pathOf, type State, type Viewer } from "../../../core/engine";
import { formFacts } from "../../../core/engine/facts";
import { nodeOf } from "../../../core/engine/run";
import { prefixOf, scopeOf } from "../../../core/engine/scope";
import { closedTablesOf } from "../../../core/engine/table-rights";
import { newState } from "../../../core/engine/transition";
import { followsPrevious, routingFieldsOf } from "../../../core/engine/uncertainty";
import { numberOf } from "../../../core/request-number";
import { hiddenSteps } from "../../../core/visibility/hidden-steps";
import { Visibility } from "../../../core/visibility/visibility";
import { titleOf } from "../../requests/naming";
import { assumptionKey } from "./assumptions";
import { pathUpTo } from "./findings";
import { OutcomeCache } from "./outcome-cache";
import { type Note, Player, type RehearsalOutcome, verdictOf } from "./player";

const maxReroutes = 20;
const maxIds = 5;

export interface PastRequest {
  id: string;
  number: string;
  /** The version that it ran. */
  graph: Graph;
  state: State;
}

interface Step {
  node: string;
  title: string;
}

/** One way in which past requests would take a different route under the draft. It holds none of their values. */
export interface Reroute {
  added: Step[];
  dropped: Step[];
  stuck?: Note;
  count: number;
  /** The newest of them. The example is the first. */
  ids: string[];
  /** What people call those requests, such as PUR-42. */
  numbers: string[];
  example: { starter: string; took: Path; path: Path };
}

/** How the requests of one version are replayed for this viewer. */
interface VersionReplay {
  visibility: Visibility;
  hiddenSteps: Set<string>;
  unseen(key: string): boolean;
  outcomes: OutcomeCache;
}

/**
 * Compares the routes of past requests with those that the draft would give them. Values hidden from the viewer are not
 * replayed, or a draft's conditions could be written to reveal them. At such a condition a request keeps its real
 * route.
 */
export class Reroutes {
  /** Whether the draft steers by something that is hidden from the viewer. */
  partlyHidden = false;
  count = 0;
  private readonly found = new Map<string, Reroute>();
  private readonly replayFor = memoised((version: Graph) => this.replayOf(version));

  constructor(
    private readonly draft: Graph,
    private readonly outcomes: OutcomeCache,
    private readonly viewer: Viewer,
  ) {}

  add(request: PastRequest): void {
    const { id, graph, state } = request;
    const replay = this.replayFor(request.graph);
    const { outcomes } = replay;
    const person = outcomes.player.world.directory.person(state.starter);
    const form = this.formNow(request, replay);
    const outcome = person
      ? outcomes.outcomeOf(person, outcomes.caseOf(person.username, form))
      : outcomes.player.play(state.starter, form);

    const change = this.changeIn(request, outcome, person?.active ?? false);
    if (!change.stuck && change.added.length + change.dropped.length === 0) return;

    const key = JSON.stringify(change);
    const path = change.stuck ? pathUpTo(this.draft, outcome.path, change.stuck.node) : outcome.path;
    const reroute = this.found.get(key) ?? {
      ...change,
      count: 0,
      ids: [],
      numbers: [],
      example: { starter: state.starter, took: pathOf(state), path },
    };
    this.found.set(key, reroute);
    if (reroute.count++ < maxIds) {
      reroute.ids.push(id);
      reroute.numbers.push(numberOf(graph.flow, request));
    }
    this.count++;
  }

  /** The commonest, and before them any that get stuck. */
  list(): Reroute[] {
    return [...this.found.values()]
      .sort((one, other) => Number(!one.stuck) - Number(!other.stuck) || other.count - one.count)
      .slice(0, maxReroutes);
  }

  private replayOf(version: Graph): VersionReplay {
    const { draft, viewer } = this;
    const { world } = this.outcomes.player;
    const closedTables =
      viewer.standing === "administrator"
        ? []
        : closedTablesOf(version, world.directory.person(viewer.username), world.directory);
    const visibility = new Visibility(version, newState("", {}), { ...viewer, closedTables });
    const hidden = version.fields.map(({ key }) => key).filter((key) => !visibility.field(key));
    const unseen = (key: string): boolean => fieldsBehind(draft.fields, key).some((each) => hidden.includes(each));
    const matters = [...draft.nodes.values()].flatMap(routingFieldsOf).some(unseen);
    this.partlyHidden ||= matters;
    const outcomes = matters ? new OutcomeCache(new Player(draft, world, unseen)) : this.outcomes;
    return { visibility, hiddenSteps: hiddenSteps(version, visibility), unseen, outcomes };
  }

  /** The form as the draft would compute it, with the replies and votes that the request really got. */
  private formNow({ graph: version, state }: PastRequest, replay: VersionReplay): Values {
    const { draft } = this;
    const { world, open } = replay.outcomes.player;
    // A field that was left blank stays so. Only a new one takes its default.
    const sent: Values = {};
    for (const { key } of version.fields) sent[key] = null;
    const stored = replay.visibility.only(state.form);
    Object.assign(sent, stored);
    // A request keeps the rows that were chosen in it. All else is read from the tables as they are today.
    const tables = world.tables && { row: world.tables.row, choose: world.tables.row };
    const context = {
      starter: formFacts({ graph: draft, state, world }),
      fresh: true,
      mayEdit: () => false,
      stored,
      tables,
    };
    const { values: form } = checkForm({ fields: draft.fields, otherValues: draft.flow.otherValues }, sent, context);

    const view = { graph: draft, state: { ...state, form, rows: undefined }, world };
    for (const { from, edge } of open) {
      const { when, to } = edge;
      const isKnown = (step: string): boolean => step in state.steps && !replay.hiddenSteps.has(step);
      const isAnswered = when?.reads.steps.every((step) => isKnown(prefixOf(from) + step));
      const holds =
        when && isAnswered && !when.reads.fields.some(replay.unseen)
          ? verdictOf(when, scopeOf(view, from))
          : state.trail.some(({ node, took }) => node === from.id && took?.includes(to));
      const key = assumptionKey(from.id);
      if (holds) form[key] = [...((form[key] as string[] | undefined) ?? []), to];
    }
    return form;
  }

  /** A request that did not complete is compared only as far as it got. */
  private changeIn(
    { graph: version, state }: PastRequest,
    { path, notes }: RehearsalOutcome,
    starterIsActive: boolean,
  ): Pick<Reroute, "added" | "dropped" | "stuck"> {
    const { draft } = this;
    const visited = [...state.trail, ...state.tokens].map(({ node }) => node);
    const then = stepsAmong(version, visited, state);
    const now = stepsAmong(draft, [...path.passed, ...path.current], state);
    const gotPast = (node: string): boolean =>
      state.status === "completed" || then.some((step) => reaches(draft, node, step, { forwardOnly: true }));
    const isNew = ({ node }: Note): boolean => gotPast(node) && !incidents(state).some((each) => each.node === node);
    // A rehearsal does not know who really took a shared task, so it cannot judge a step that depends on the previous
    // approver.
    const isSure = ({ node }: Note): boolean => starterIsActive && !followsPrevious(nodeOf(draft, node));

    const stuck = notes.find((note) => note.kind === "stuck" && isSure(note) && isNew(note));
    const named = (graph: Graph, nodes: string[]): Step[] =>
      nodes.sort().map((node) => ({ node, title: titleOf(graph, node) }));
    if (stuck) return { added: [], dropped: [], stuck };
    return {
      added: named(
        draft,
        now.filter((node) => !then.includes(node) && gotPast(node)),
      ),
      dropped: named(
        version,
        then.filter((node) => !now.includes(node)),
      ),
    };
  }
}

const steering = new Set(["start", "end", "decision", "fork", "join"]);

/** The nodes among `ids` where work happens. Steps inside a sub-process that was rejected are left out. */
function stepsAmong(graph: Graph, ids: string[], { steps }: State): string[] {
  return [...new Set(ids)].filter((id) => {
    const node = graph.nodes.get(id);
    if (!node || steering.has(node.type)) return false;
    return !node.within || (steps[node.within.id] as Values | undefined)?.approved !== false;
  });
}
