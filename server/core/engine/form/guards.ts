import type { Field } from "../../definition/field";
import type { Graph, GraphNode } from "../../definition/graph";
import { memoised } from "../../definition/memo";
import { votes } from "../ballot";
import { fieldsReadBy } from "../people/find";
import type { View } from "../run";
import type { Ballot, Seat, State, Visit } from "../state";
import { changedSince } from "../trail";
import { fieldRights } from "./rights";

type Approval = GraphNode<"approval">;

/** The fields that an approval of this step is tied to: by default, the money and routing fields that it shows. */
export function guardsOf(graph: Graph, node: Approval): readonly string[] {
  return node.guards ?? defaultGuardsIn(graph)(node);
}

const defaultGuardsIn = memoised((graph: Graph) => {
  const money = graph.fields.filter(holdsMoney).map((field) => field.key);
  const routing = [...graph.nodes.values()].flatMap(({ out }) => out.flatMap((edge) => edge.when?.reads.fields ?? []));
  const keys = [...new Set([...money, ...routing])];
  return memoised((node: Approval) => keys.filter((key) => fieldRights(graph, node)(key) !== "hidden"));
});

/** The seats whose vote was for other values than the form now has, and the fields that differ. */
export function outdatedSeats(
  { graph, state }: View,
  ballot: Ballot | undefined,
  node: Approval,
): { seats: Seat[]; fields: string[] } {
  const changesFor = (seat: Seat): string[] =>
    seat.vote && votes(seat) ? changedSince(state, seat.vote.revision, guardsOf(graph, node)) : [];
  const seats = ballot?.seats.filter((seat) => changesFor(seat).length > 0) ?? [];
  return { seats, fields: [...new Set(seats.flatMap(changesFor))] };
}

/** Whether a field that says who approves was edited since the visit found its people. */
export function hasOtherApprovers(state: State, visit: Visit, node: Approval): boolean {
  return changedSince(state, visit.revision, fieldsReadBy(node.approvers)).length > 0;
}

function holdsMoney(field: Field): boolean {
  return field.type === "table" ? field.columns.some(holdsMoney) : "currency" in field && field.currency !== undefined;
}
