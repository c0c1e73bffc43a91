import type { Graph } from "../definition/graph";
import { actorsOf, openSeats, principalOf } from "./ballot";
import { copyingStep } from "./commands/discuss";
import { removableBy } from "./commands/remove-actors";
import { type StarterAction, starterOffers } from "./commands/starter";
import { approvalsBy, objectionToTakingBack } from "./commands/take-back";
import { fieldRights } from "./form/rights";
import { nodesAhead, type PickOffer, pickOffers } from "./people/picks";
import { nodeOf, type View } from "./run";
import type { State } from "./state";
import { actionsOn, kindOf, returnTargets, type Task, type TaskAction, type TaskKind, termsOf } from "./task";
import type { World } from "./world";

export interface Offers {
  request: (StarterAction | "copy")[];
  /** The person's open tasks, and their waiting or decided ones that still offer an action, such as taking back. */
  tasks: TaskOffer[];
}

export interface TaskOffer {
  id: number;
  /** The oldest id that the task still answers to, if someone's edit has given it a new one. */
  formerId?: number;
  node: string;
  kind: TaskKind;
  actions: TaskAction[];
  editable: string[];
  /** Nearest first. */
  returnTargets: string[];
  removable: string[];
  picks: PickOffer[];
  /** Whether agreeing can lead straight to a step that cannot be undone. */
  beforePivot: boolean;
  /** What agreeing is called, if the step has its own word for it. */
  verb?: string;
  requireComment?: "always" | "refusal";
  /** The holder that this person stands in for. */
  for?: string;
}

/** What a person may do with a request now. The commands check with the same rules. */
export function offersTo(graph: Graph, state: State, username: string, world: World): Offers {
  const view = { graph, state, world };
  const request: Offers["request"] = username === state.starter ? starterOffers(view) : [];
  if (copyingStep(view, username) !== undefined) request.push("copy");
  return { request, tasks: state.status === "running" ? taskOffers(view, username) : [] };
}

function taskOffers(view: View, username: string): TaskOffer[] {
  const offers = new Map<number, TaskOffer>();
  const offerOn = (id: number, node: string): TaskOffer => {
    const blank = { editable: [], returnTargets: [], removable: [], picks: [], beforePivot: false };
    const offer = offers.get(id) ?? { id, node, kind: "approval", actions: [], ...blank };
    offers.set(id, offer);
    return offer;
  };

  for (const token of view.state.tokens) {
    const { ballot } = token;
    if (!ballot || token.waits !== "people") continue;
    const node = nodeOf(view.graph, token.node);
    const own = ballot.seats.filter((seat) =>
      seat.vote ? seat.vote.by === username : actorsOf(seat).includes(username),
    );
    for (const seat of own) {
      const task = { token, ballot, seat, node };
      if (openSeats(ballot).includes(seat))
        Object.assign(offerOn(seat.id, node.id), offerOnOpenTask(view, task, username));
      const removable = seat === own[0] ? removableBy(view, task, username) : [];
      if (removable.length > 0) Object.assign(offerOn(seat.id, node.id), { removable }).actions.push("removeActor");
    }
  }
  for (const approval of approvalsBy(view, username)) {
    if (!objectionToTakingBack(view, approval)) offerOn(approval.seat.id, approval.visit.node).actions.push("takeBack");
  }
  return [...offers.values()];
}

function offerOnOpenTask(view: View, task: Task, username: string): Partial<TaskOffer> {
  const { graph, state } = view;
  const kind = kindOf(state, task);
  const offer = { kind, actions: actionsOn(view, task), for: principalOf(task.seat, username) };
  if (kind === "consult" || kind === "cancellation") return offer;
  const rightTo = fieldRights(graph, task.node);
  return {
    ...offer,
    ...termsOf(state, task),
    formerId: task.seat.formerIds?.[0],
    editable: graph.fields.map((field) => field.key).filter((key) => rightTo(key) === "edit"),
    returnTargets: returnTargets(view, task).map((visit) => visit.node),
    picks: pickOffers(view, task.node, username),
    beforePivot: nodesAhead(graph, task.node).some((node) => node.type === "command" && node.pivot),
  };
}
