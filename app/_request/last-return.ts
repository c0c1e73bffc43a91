import type { Detail, Entry } from "./detail";

const answers: Entry["type"][] = ["RequestResubmitted", "TaskAgreed", "TaskRejected", "TaskTakenBack", "RequestMoved"];

/** The return that sent the request to where it waits, until someone has answered it. */
export function openReturn({ state, timeline }: Detail): Entry | undefined {
  const last = timeline.findLast(({ type }) => type === "RequestReturned" || answers.includes(type));
  return state === "running" && last?.type === "RequestReturned" ? last : undefined;
}
