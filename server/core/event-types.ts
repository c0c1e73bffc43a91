import type { Event } from "./engine/event";

/**
 * The events that are sent to other applications, each with the members that it carries. Only what is listed here
 * leaves Assent, so a new event or member cannot reveal a hidden field by accident.
 */
export const publishedEvents = {
  RequestStarted: { type: "request.started", members: ["actor", "comment"], form: true },
  RequestReturned: { type: "request.returned", members: ["actor", "comment", "node", "to"] },
  RequestResubmitted: { type: "request.resubmitted", members: ["actor", "comment"], form: true },
  FormEdited: { type: "request.edited", members: ["actor", "node"], form: true },
  RequestCommented: { type: "request.commented", members: ["actor", "comment"] },
  RequestCopied: { type: "request.copied", members: ["users"] },
  RequestSuspended: { type: "request.suspended", members: ["actor"] },
  RequestResumed: { type: "request.resumed", members: ["actor"] },
  RequestEnded: { type: "request.ended", members: ["outcome"], form: true },
  TaskOpened: { type: "task.opened", members: ["node", "actors"] },
  TaskAgreed: { type: "task.agreed", members: ["node", "actor", "comment"] },
  TaskRejected: { type: "task.rejected", members: ["node", "actor", "comment"] },
  TaskClosed: { type: "task.closed", members: ["node", "actors"] },
  IncidentRaised: { type: "incident.raised", members: ["node", "reason"] },
  IncidentResolved: { type: "incident.resolved", members: ["node"] },
} as const satisfies {
  [Type in Event["type"]]?: { type: string; members: readonly (keyof (Event & { type: Type }))[]; form?: true };
};

export type PublishedEvents = typeof publishedEvents;
export type EventType = PublishedEvents[keyof PublishedEvents]["type"];

export const eventTypes = Object.values(publishedEvents).map(({ type }) => type);
