import { checkForm } from "../../../core/definition/form";
import type { GraphNode } from "../../../core/definition/graph";
import { memoised } from "../../../core/definition/memo";
import type { Values } from "../../../core/definition/primitives";
import type { Person } from "../../../core/engine";
import { formFacts } from "../../../core/engine/facts";
import { reversedSpans } from "../../../core/engine/form/spans";
import { nodeOf } from "../../../core/engine/run";
import type { YieldIfDue } from "../../../runtime/pace";
import { assumptionKey } from "./assumptions";
import { withMatchingRows } from "./matching-rows";
import type { Case, OutcomeCache } from "./outcome-cache";
import type { RehearsalOutcome } from "./player";
import { type SampleSources, withDatesInOrder } from "./samples";
import { type Setting, type Variable, Variables } from "./variables";

const maxCases = 50;
const maxForms = 4_000;
const maxFormsAtNode = 500;

export interface Found {
  cases: Case[];
  /** Whether a limit ended the search, so that a branch may have been missed. */
  capped: boolean;
}

interface CandidateCase {
  setting: Setting;
  case: Case;
  outcome: RehearsalOutcome;
  /**
   * What this case covers: the branches that it takes, and the notes that it produces, such as a step with no approver.
   */
  marks: string[];
}

export function edgeKey(from: string, to: string): string {
  return `${from}\n${to}`;
}

/** Returns a function that finds, for a starter, a few cases that together take every branch open to them. */
export function caseFinder(
  outcomes: OutcomeCache,
  props: SampleSources,
  yieldIfDue: YieldIfDue,
): (starter: Person) => Promise<Found> {
  const { graph, open, world } = outcomes.player;
  const variables = new Variables(graph, open, props);
  const variablesAt = memoised((node: GraphNode) => variables.at(node));
  const assumptions = open.map(({ from }) => assumptionKey(from.id));

  return async (starter) => {
    const context = {
      starter: formFacts({ graph, state: { starter: starter.username }, world }),
      fresh: true,
      mayEdit: variables.isEntered,
      tables: props.tables.formRows,
    };
    const candidates = new Map<string, CandidateCase>();
    const marked = new Set<string>();
    const varied = new Set<GraphNode>();
    let allowedProblems: number | undefined;
    let forms = 0;
    let capped = false;

    /** The checked form, or undefined if it has more problems than the ordinary form, which is tried first. */
    function accepted(entered: Values): Values | undefined {
      const { values, problems } = checkForm({ fields: graph.fields, otherValues: "keep" }, entered, context);
      problems.push(...reversedSpans(graph, { form: values, starter: context.starter }, context.mayEdit));
      allowedProblems ??= problems.length;
      return problems.length > allowedProblems ? undefined : values;
    }

    function attempt(setting: Setting): void {
      const entered = withMatchingRows(graph.fields, variables.formOf(setting), context, props.tables);
      const values = accepted(entered) ?? accepted(withDatesInOrder(graph.fields, entered));
      if (!values) return;
      for (const key of assumptions) values[key] = setting[key] ?? [];

      const found = outcomes.caseOf(starter.username, values);
      const cacheKey = found.routeKey + found.stepKey;
      if (candidates.has(cacheKey)) return;
      const outcome = outcomes.outcomeOf(starter, found);
      const marks = marksOf(outcome);
      candidates.set(cacheKey, { setting, case: found, outcome, marks });
      for (const mark of marks) marked.add(mark);
    }

    // Vary the values at each node, starting from the first form that reaches it, and from later forms while a branch
    // is untaken.
    attempt(variables.ordinary);
    for (const { setting, outcome } of candidates.values()) {
      for (const node of [...outcome.path.passed, ...outcome.path.current].map((id) => nodeOf(graph, id))) {
        if (varied.has(node) && node.out.every(({ to }) => marked.has(edgeKey(node.id, to)))) continue;
        varied.add(node);
        let tried = 0;
        for (const variation of variationsOf(variablesAt(node))) {
          if (tried++ === maxFormsAtNode || forms++ >= maxForms) {
            capped = true;
            break;
          }
          attempt({ ...setting, ...variation });
          await yieldIfDue();
        }
      }
    }
    const cases = fewestCovering([...candidates.values()]);
    return { cases: cases.slice(0, maxCases), capped: capped || cases.length > maxCases };
  };
}

function marksOf({ path, notes }: RehearsalOutcome): string[] {
  return [
    "start",
    ...path.edges.map(({ from, to }) => edgeKey(from, to)),
    ...notes.map(({ kind, node, reason }) => `${kind} ${reason} ${node}`),
  ];
}

/** Each variable changed alone, and then every combination. */
function* variationsOf(variables: Variable[]): Generator<Setting> {
  for (const variable of variables) yield* combinationsOf([variable]);
  if (variables.length > 1) yield* combinationsOf(variables);
}

function* combinationsOf([first, ...rest]: Variable[]): Generator<Setting> {
  if (!first) {
    yield {};
    return;
  }
  const [id, values] = first;
  for (const others of combinationsOf(rest)) for (const value of values) yield { ...others, [id]: value };
}

/** Greedy set cover: takes the case with the most uncovered marks, until all are covered. */
function fewestCovering(candidates: CandidateCase[]): Case[] {
  const cases: Case[] = [];
  for (let left = candidates; left.length > 0; ) {
    const best = left.reduce((most, candidate) => (candidate.marks.length > most.marks.length ? candidate : most));
    const covered = new Set(best.marks);
    cases.push(best.case);
    left = left
      .map((candidate) => ({ ...candidate, marks: candidate.marks.filter((mark) => !covered.has(mark)) }))
      .filter(({ marks }) => marks.length > 0);
  }
  return cases;
}
