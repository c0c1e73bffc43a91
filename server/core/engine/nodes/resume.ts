import { goBack } from "../rewind";
import type { Run } from "../run";
import type { Token } from "../state";
import { discard, send, visitOf } from "../tokens";
import { lastVisitTo } from "../trail";

/**
 * Finishes a fix (`resumeAt`): sends the token straight back to the step that returned it. If this step's result has
 * changed, the request goes on from this step instead. Returns false for a token that was not sent back for a fix.
 */
export function resumeAfterFix(run: Run, token: Token, resultChanged = false): boolean {
  if (token.resumeAt === undefined) return false;
  const earlier = lastVisitTo(run.state, token.node);
  if (earlier && resultChanged) {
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
