import { goBack } from "../rewind";
import type { Run } from "../run";
import type { Token } from "../state";
import { discard, send, visitOf } from "../tokens";
import { lastVisitTo } from "../trail";

/**
 * Sends a token that was out for a fix back to the step that returned it, or on from here if this
 * step has changed its mind. False if it is no such token.
 */
export function resumeAfterFix(run: Run, token: Token, changedItsMind = false): boolean {
  if (token.resumeAt === undefined) return false;
  const earlier = lastVisitTo(run.state, token.node);
  if (earlier && changedItsMind) {
    goBack(run, earlier);
    run.state.kept.push(visitOf(token));
    return true;
  }
  if (earlier && token.ballot) Object.assign(earlier, { ballot: token.ballot, revision: token.revision });
  run.moves.push({ phase: "after", node: token.node });
  discard(run.state, token);
  send(run, token.resumeAt, token.after);
  return true;
}
