import type { Graph } from "../../../core/definition/graph";
import type { Event, EventOf } from "../../../core/engine";
import type { Sight } from "../../../core/visibility/sight";
import type { en } from "./en";
import { reasonsOf, soleRoleOf } from "./reasons";
import type { Facts, Wording } from "./wording";

/** These events get no sentence, since the sentences of the events around them already say what happened. */
const untold = [
  "DeadlineMoved",
  "TaskOpened",
  "TaskClosed",
  "TaskReopened",
  "IncidentResolved",
  "CallStopped",
  "UndoStarted",
] as const;

export type ToldType = Exclude<Event["type"], (typeof untold)[number]>;
export type Told = EventOf<ToldType>;

export function isTold(event: Event): event is Told {
  return !(untold as readonly string[]).includes(event.type);
}

/** A sentence uses only the facts that are picked out here, so a member added to an event cannot leak by default. */
export function sentenceOf(event: Told, graph: Graph, sight: Sight, words: Wording): string {
  const node = "node" in event ? event.node : undefined;
  const type: keyof typeof en.event = event.type;
  const facts = {
    actor: actorOf(event, words),
    step: node && words.step(node),
    ...factsOf(event, graph, sight, words),
  };
  const role = event.type === "StepAssigned" ? soleRoleOf(event, sight, words) : undefined;
  if (role) return words.say("event.StepAssigned", { ...facts, role, hasRole: true });
  const reasons = "why" in event && event.why && node ? reasonsOf(event.why, graph.nodes.get(node), sight, words) : [];
  return [words.say(`event.${type}`, facts), ...reasons].join(words.say("gap"));
}

function actorOf(event: Told, words: Wording): string | undefined {
  if (!("actor" in event) || event.actor === undefined) return undefined;
  const deputy = words.person(event.actor);
  return "for" in event && event.for ? words.say("standIn", { deputy, holder: words.person(event.for) }) : deputy;
}

function factsOf(event: Told, graph: Graph, sight: Sight, words: Wording): Facts {
  switch (event.type) {
    case "RequestResubmitted":
      return { round: event.round };
    case "RequestReturned":
      return { target: words.step(event.to), how: event.how, resumes: event.resumes };
    case "RequestMoved":
      return { target: words.step(event.to) };
    case "RequestMigrated":
      return { fromVersion: event.fromVersion, toVersion: event.toVersion };
    case "RequestCopied":
      return { ...words.people(event.users), byHand: event.actor !== undefined };
    case "CopyRevoked":
    case "RequestNudged":
    case "PeopleRemoved":
    case "StepReminded":
      return words.people(event.users);
    case "RequestEnded":
    case "CallSettled":
      return { outcome: event.outcome };
    case "FormEdited":
      return { fields: words.fields(Object.keys(sight.only(event.changes))) };
    case "OpinionGiven":
      return { agreed: event.agreed };
    case "TaskDecidedAutomatically":
      return { agreed: event.agreed, repeated: !!event.person, person: event.person && words.person(event.person) };
    case "TaskTransferred":
      return words.people([event.to]);
    case "PeopleAdded":
      return { ...words.people(event.users), as: event.as };
    case "TaskReassigned": {
      // Someone may be among both the former holders and the new ones.
      const former = event.from.filter((username) => !event.to.includes(username));
      const isNew = event.to.some((username) => !event.from.includes(username));
      return { ...words.people(event.to), isNew, former: words.people(former).people, replaces: former.length > 0 };
    }
    case "TaskHandedOn":
      return { ...words.people(event.to), former: words.person(event.from) };
    case "StandInAdded":
    case "StandInRemoved":
      return { person: words.person(event.deputy), former: words.person(event.for) };
    case "StepAssigned":
      return { ...words.people(event.people), role: "", hasRole: false };
    case "StepAskedAgain": {
      const fields = event.fields.filter(sight.field);
      return { ...words.people(event.people), fields: words.fields(fields), fieldCount: fields.length };
    }
    case "StepOverdue":
      return words.people(event.escalatedTo ?? []);
    case "BranchTaken":
      return { target: words.step(event.to), ...basisOf(event, graph, sight, words) };
    case "TimerSet": {
      const until = sight.timeAt(event.node, event.until);
      return { known: until !== undefined, until: until && words.moment(until) };
    }
    case "SubprocessEnded":
      return { approved: event.approved };
    case "IncidentRaised":
      return { problem: words.say(`incident.${event.reason}`) };
    case "IncidentRepaired":
      return { how: event.how };
    case "UndoSettled":
      return { refused: event.refused !== undefined };
    default:
      return {};
  }
}

function basisOf(event: EventOf<"BranchTaken">, graph: Graph, sight: Sight, words: Wording): Facts {
  const { node, to, condition, handler, reads } = event;
  if (handler) return { basis: "handler", handler: words.quoted(handler) };
  if (!reads.every(sight.field) || !sight.choiceAt(node)) return { basis: "hidden" };
  if (condition) return { basis: "condition", condition: words.condition(condition) };
  const source = graph.nodes.get(node);
  const isAlways = source?.type === "fork" && !source.out.some((edge) => edge.to === to && edge.otherwise);
  return { basis: isAlways ? "always" : "default" };
}
