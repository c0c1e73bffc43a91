import type { FlowNode, UndoTarget } from "../node";
import { undoTargets } from "../service";
import { error, type Problems } from "./problem";
import { checkRequests } from "./requests";

type Approval = Extract<FlowNode, { type: "approval" }>;

/** Settings of one step that contradict each other. */
export function* checkStep(node: FlowNode): Problems {
  const place = { node: node.id };
  if (node.type === "approval") {
    if (node.approvers.length === 0 && !node.pick)
      yield error(place, "noApprovers", "has neither approvers nor a pick");
    const fault = quorumFault(node);
    if (fault) yield error(place, "badQuorum", fault);
  }
  if ("call" in node) yield* checkRequests(node);
}

/** Everything that a step may call, forwards or to undo. */
export function targetsOf(node: FlowNode): UndoTarget[] {
  return "call" in node ? [node.call, ...undoTargets(node)] : [];
}

function quorumFault({ mode, quorum, approvers, pick }: Approval): string | undefined {
  if (quorum === undefined) return mode === "vote" ? "is a vote, so it needs a quorum" : undefined;
  if (mode !== "vote") return 'has a quorum, which only mode "vote" uses';
  if (typeof quorum === "string") {
    const share = Number(quorum.replace(/[>%]/g, ""));
    const isPossible = quorum.startsWith(">") ? share < 100 : share > 0 && share <= 100;
    return isPossible ? undefined : `has a quorum of ${quorum}, which is no share of its voters`;
  }
  if (pick || !approvers.every((rule) => rule.type === "users")) return undefined;
  const { size } = new Set(approvers.flatMap((rule) => rule.users.map((username) => username.toLowerCase())));
  return quorum > size ? `needs ${quorum} votes, but has only ${size} to ask` : undefined;
}
