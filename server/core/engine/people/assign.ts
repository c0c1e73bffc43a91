import { Decimal } from "decimal.js";
import { failures } from "../../definition/expression";
import type { GraphNode } from "../../definition/graph";
import { limits } from "../../definition/limits";
import type { Json } from "../../definition/primitives";
import { castBy, personalVotes } from "../ballot";
import type { Why } from "../event";
import { nextId, type Run } from "../run";
import type { Fault, Seat, Token } from "../state";
import { stall } from "../tokens";
import { admit, samePersonRule } from "./admit";
import { findPeople, lostAttribute } from "./find";
import { reuseEarlierApprovals } from "./repeat";

type Approval = GraphNode<"approval">;

/** Finds a step's approvers and opens its ballot, or raises an incident. Only a step's own settings can skip it. */
export function assign(run: Run, token: Token, node: Approval, answers?: Json): "skipped" | undefined {
  const picked = node.pick && run.state.picks[node.id];
  // Such a rule finds nobody, which with `whenEmpty: "pass"` would skip the step unnoticed.
  if (!picked && lostAttribute(run.world.directory, node.approvers)) {
    delete token.ballot;
    stall(token, { reason: "EXPRESSION_FAILED", detail: failures.lostAttribute.en });
    return undefined;
  }
  const { people: named, why } =
    node.pick && picked
      ? { people: picked, why: [{ kind: "picked", by: node.pick.by, found: picked }] as Why[] }
      : findPeople(run, token, node.approvers, answers);
  let people = admit(run, node, named, why);

  if (people.length === 0) {
    const starterSkipped = samePersonRule(node) === "skip" && why.some(({ kind }) => kind === "starterSkipped");
    if (starterSkipped || node.whenEmpty === "pass") {
      delete token.ballot;
      run.events.push({ type: "StepSkipped", node: node.id, why });
      return "skipped";
    }
    people = admit(run, node, fallbackOf(run, token, node), why);
    if (people.length > 0) why.push({ kind: "fallback", found: people });
  }

  run.events.push({ type: "StepAssigned", node: node.id, people, why });
  const fault = faultWith(node, people);
  if (!fault) openBallot(run, token, node, people);
  else {
    delete token.ballot;
    stall(token, fault);
  }
  return undefined;
}

export function fallbackOf(run: Run, token: Token, node: GraphNode): string[] {
  return node.type === "approval" && Array.isArray(node.whenEmpty) ? findPeople(run, token, node.whenEmpty).people : [];
}

export function faultWith(node: Approval, people: string[]): Fault | undefined {
  if (people.length === 0) return { reason: "NO_APPROVER" };
  if (people.length > limits.approvers) return { reason: "TOO_MANY_APPROVERS" };
  return quorumOf(node, people.length) > people.length ? { reason: "QUORUM_UNREACHABLE" } : undefined;
}

/**
 * Opens a ballot for `people`. If it replaces one after an edit changed the approvers, those who stay keep their votes.
 */
export function openBallot(run: Run, token: Token, node: Approval, people: string[]): void {
  const carried = personalVotes(token.ballot);
  const seats = (node.mode === "any" ? [people] : people.map((person) => [person])).map((holders, turn): Seat => {
    const seat: Seat = { id: nextId(run), holders };
    const vote = carried.find((old) => holders.includes(castBy(old).at(-1) ?? ""));
    if (vote) seat.vote = vote;
    if (node.mode === "inTurn") seat.turn = turn;
    return seat;
  });
  token.ballot = { seats, spare: seats.length - quorumOf(node, seats.length) };
  token.waits = "people";
  delete token.incident;
  reuseEarlierApprovals(run, token, token.ballot, node);
}

function quorumOf({ mode, quorum }: Approval, voters: number): number {
  if (mode !== "vote" || quorum === undefined) return voters;
  if (typeof quorum === "number") return quorum;
  const share = new Decimal(quorum.replace(/[>%]/g, "")).times(voters).dividedBy(100);
  return Math.max((quorum.startsWith(">") ? share.floor().plus(1) : share.ceil()).toNumber(), 1);
}
