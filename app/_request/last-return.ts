import type { Detail, Entry } from "./detail";

/** Whether the request is back with its starter, to be corrected and resubmitted. */
export function isWithStarter({ state, openTasks, diagram }: Detail): boolean {
  const start = diagram.nodes.find(({ type }) => type === "start");
  return state === "running" && openTasks.some(({ node }) => node === start?.id);
}

const answers: Entry["type"][] = ["RequestResubmitted", "TaskAgreed", "TaskRejected", "TaskTakenBack", "RequestMoved"];

/** The return that sent the request to where it waits, until someone has answered it. */
export function openReturn({ state, timeline }: Detail): Entry | undefined {
  const last = timeline.findLast(({ type }) => type === "RequestReturned" || answers.includes(type));
  return state === "running" && last?.type === "RequestReturned" ? last : undefined;
}
