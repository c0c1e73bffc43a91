import { type DrawRule, drawRulesOf } from "../../definition/draw";
import { ExpressionError } from "../../definition/expression";

import type { Event } from "../event";
import type { Run, View } from "../run";
import type { State } from "../state";
import { lastVisitTo } from "../trail";
import { type Drawn, increases, partsOf } from "./drawn";
import { evaluateDraw } from "./evaluate";
import { drawRefusal } from "./refusals";

// These keep `state.draws` up to date. The engine does not know what is left of a balance: the runtime compares the
// request's holdings before and after a command, and refuses the command if they do not fit.

/** Works out the draws if a person's command has started, edited or migrated the request, or else refuses its values. */
export function redraw(run: Run): void {
  const { graph, state, events } = run;
  if (!state.draws && drawRulesOf(graph).length === 0) return;
  const did = (type: Event["type"]): boolean => events.some((event) => event.type === type);
  // A resubmission that passes every step again is like a new request: it goes by today's department and calendar.
  const isAfresh =
    did("RequestMigrated") || (did("RequestResubmitted") && state.trail.length + state.kept.length === 0);
  if (isAfresh) delete state.draws;
  if (drawRulesOf(graph).length === 0 || !(isAfresh || did("RequestStarted") || did("FormEdited"))) return;
  try {
    state.draws = currentDraws(run);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    throw drawRefusal("INVALID_DRAW", `${error.message}.`, { wording: error.wording });
  }
}

/**
 * Follows the steps and sub-processes that draws depend on, just before a token enters a node. Returns false if the
 * token must wait, because the request needs more than it holds and the runtime has found that it cannot have that.
 */
export function keepDrawsCurrent(run: Run): boolean {
  const { state, world } = run;
  if (!state.draws) return true;
  const draws = currentDraws(run);
  if (world.refusesDraws && increases(partsOf(state.draws), partsOf(draws)).length > 0) return false;
  state.draws = draws;
  return true;
}

/** The draws that would follow from a form which may be unfinished. One that cannot be worked out yet is left out. */
export function likelyDraws(view: View): Drawn[] {
  return rulesInForce(view).flatMap((rule) => {
    try {
      return currentDraw(view, rule);
    } catch (error) {
      if (error instanceof ExpressionError) return [];
      throw error;
    }
  });
}

function currentDraws(view: View): Drawn[] {
  return rulesInForce(view).map((rule) => currentDraw(view, rule));
}

function currentDraw(view: View, rule: DrawRule): Drawn {
  const basis = basisOf(view.state, rule);
  const stored = view.state.draws?.find((drawn) => drawn.rule === rule.id && drawn.basis === basis);
  return stored ?? { rule: rule.id, basis, parts: evaluateDraw(view, rule) };
}

/** A sub-process draws from when it is entered, until it is rejected or the request is sent back to before it. */
function rulesInForce({ graph, state: { tokens, trail, kept } }: View): DrawRule[] {
  return drawRulesOf(graph).filter(
    ({ start }) =>
      !start.within || [tokens, trail, kept].some((visits) => visits.some(({ node }) => node === start.id)),
  );
}

/** Changes whenever a field that the draw reads is edited, or a step that it reads gives a new output. */
function basisOf(state: State, { reads }: DrawRule): string {
  const edited = Math.max(0, ...reads.fields.map((key) => state.changedAt[key] ?? 0));
  const outputs = reads.steps.map((step) =>
    Object.hasOwn(state.steps, step) ? (lastVisitTo(state, step)?.id ?? 0) : "",
  );
  return [edited, ...outputs].join();
}
