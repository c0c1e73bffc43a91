import { type Event, inAudience } from "../../../core/engine";
import { type Notice, type NoticeKind, noticeKinds } from "../../../core/notice-kinds";
import { defineClauses, type Row, timeOf } from "../../../db/store/clauses";
import { addRows } from "../../../db/store/write";
import type { RequestHooks } from "../../../runtime/transaction/request-hooks";
import type { StoredRequest } from "../../../runtime/transaction/requests";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { tell } from "../live/tell";
import { mailJob } from "./mail-job";

/**
 * Gives an action's rows for the notice table, and leaves a job for each mail. A new task's notice in the
 * app is the to-do itself, so with mail off an ordinary approval costs nothing here.
 */
function notify(unit: UnitOfWork, request: StoredRequest, events: Event[], actor?: string): Row[] {
  const { id, actions: seq, directory } = request;
  const rows: Row[] = [];
  for (const [username, notices] of noticesOf(request, events)) {
    const person = directory.person(username);
    if (username === actor || !person?.active) continue;
    if (directory.sendsMail && person.email) unit.pending.jobs.push(mailJob({ username, about: { seq, notices } }, id));

    const inApp = notices.find(({ kind }) => kind !== "task");
    if (!inApp) continue;
    rows.push({ id, seq, username, ...inApp, at: timeOf(unit.now) });
    tell(unit, "notices", [username]);
  }
  return rows;
}

/** Each person's notices, the weightiest first. */
function noticesOf(request: StoredRequest, events: Event[]): Map<string, Notice[]> {
  const byPerson = new Map<string, Notice[]>();
  for (const [index, event] of events.entries()) {
    const audience = audienceOf(request, event);
    if (!audience) continue;
    for (const username of new Set(audience.people)) {
      const notices = [...(byPerson.get(username) ?? []), { kind: audience.kind, event: index }];
      byPerson.set(username, notices.sort(byWeight));
    }
  }
  return byPerson;
}

function byWeight(a: Notice, b: Notice): number {
  return noticeKinds.indexOf(a.kind) - noticeKinds.indexOf(b.kind);
}

function audienceOf(request: StoredRequest, event: Event): { kind: NoticeKind; people: string[] } | undefined {
  const { starter, readers } = request.state;
  switch (event.type) {
    case "TaskOpened":
      return request.directory.sendsMail ? { kind: "task", people: event.actors } : undefined;
    case "StepReminded":
      return { kind: "reminder", people: event.users };
    case "RequestNudged":
      return { kind: "nudge", people: event.users };
    case "StepOverdue":
      return { kind: "overdue", people: [...event.users, ...(event.escalatedTo ?? [])] };
    case "RequestCommented":
      return { kind: "comment", people: [starter, ...Object.values(readers).flat()] };
    case "RequestCopied":
      return { kind: "copy", people: event.users };
    case "RequestReturned":
      return { kind: "return", people: [starter] };
    case "RequestEnded":
    case "CancellationDeclined":
      return { kind: "outcome", people: [starter] };
    case "IncidentRaised":
      return { kind: "incident", people: caretakersOf(request) };
    default:
      return undefined;
  }
}

/** The flow's owners, or the administrators if no owner is left. */
function caretakersOf({ definition, directory }: StoredRequest): string[] {
  const { owners } = definition.graph.flow;
  const active = directory.people.filter(({ active }) => active);
  const owning = active.filter((person) => owners && inAudience(owners, person, directory));
  const people = owning.length > 0 ? owning : active.filter(({ access }) => access === "administrator");
  return people.map(({ username }) => username);
}

const clauses = defineClauses({
  notices: {
    columns: { id: "bigint", seq: "int", event: "int", username: "text", kind: "text", at: "timestamptz" },
    sql: (rows) => `INSERT INTO notice (instance_id, seq, event, username, kind, at) SELECT * FROM ${rows}`,
  },
});

export const noticeHooks: RequestHooks = {
  onAction: (unit, { request, events, actor }) =>
    addRows(unit.pending, clauses.notices, notify(unit, request, events, actor)),
};
