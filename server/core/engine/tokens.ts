import type { GraphNode } from "../definition/graph";
import { isSubprocessExit } from "../definition/layout";
import { nextId, type Run } from "./run";
import type { Fault, State, Token, Visit } from "./state";

export function send(run: Run, node: string, after: number[]): Token {
  const token: Token = { id: nextId(run), node, after, waits: "entry" };
  run.state.tokens.push(token);
  return token;
}

/** Ends the token's visit, and sends a token down each edge taken: by default, all of them. */
export function leave(run: Run, token: Token, node: GraphNode, to: string[] = node.out.map((edge) => edge.to)): void {
  retire(run.state, token).took = to;
  // A sub-process is over when its exit is left, not when its first step is entered.
  if (node.type !== "subprocess") run.moves.push({ phase: "after", node: subprocessClosedBy(node) ?? node.id });
  for (const next of to) send(run, next, [token.id]);
}

/** Moves a token to the trail. */
export function retire(state: State, token: Token): Visit {
  const visit = visitOf(token);
  discard(state, token);
  state.trail.push(visit);
  return visit;
}

export function discard(state: State, token: Token): void {
  state.tokens = state.tokens.filter((other) => other !== token);
}

/** Holds a token until someone repairs the request. */
export function stall(token: Token, incident: Fault): void {
  token.waits = "repair";
  token.incident = incident;
  delete token.stuck;
}

export function visitOf({ waits, until, incident, stuck, resumeAt, again, ...visit }: Partial<Token> & Visit): Visit {
  return visit;
}

/** The sub-process node that `node` is the exit of, if it is one. */
export function subprocessClosedBy(node: GraphNode): string | undefined {
  return isSubprocessExit(node.id) ? node.id.slice(0, -1) : undefined;
}
