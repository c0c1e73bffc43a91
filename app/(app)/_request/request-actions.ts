import {
  ArrowRightToLine,
  Ban,
  BellRing,
  CircleArrowUp,
  CircleOff,
  MessageSquare,
  Pause,
  Play,
  Send,
  Undo2,
  UserRoundCog,
} from "lucide-react";
import { api } from "@/app/_api/trpc";
import { type Action, said } from "./action";
import type { Detail, Naming } from "./detail";

const { processInstance } = api;

/** What the reader may do with the request as a whole. Anyone who sees it may comment. */
export function requestActions({ id, offers }: Detail): Action[] {
  const plainly = (procedure: typeof processInstance.nudge): Pick<Action, "send"> => ({
    send: (answers, key) => procedure.mutate({ id, ...said(answers, key) }),
  });
  const controls: Record<Detail["offers"]["request"][number], Action> = {
    nudge: { name: "nudge", icon: BellRing, ...plainly(processInstance.nudge) },
    withdraw: { name: "withdraw", icon: Undo2, ...plainly(processInstance.withdraw) },
    requestCancellation: {
      name: "requestCancellation",
      icon: CircleOff,
      ...plainly(processInstance.requestCancellation),
    },
    copy: {
      name: "copy",
      icon: Send,
      people: {},
      send: (answers, key) =>
        processInstance.createCCInstance.mutate({ id, users: answers.users, ...said(answers, key) }),
    },
  };
  const comment: Action = {
    name: "comment",
    icon: MessageSquare,
    look: "plain",
    words: "required",
    send: ({ words }, key) => processInstance.comment.mutate({ id, comment: words, ...key }),
  };
  return [comment, ...offers.request.map((action) => controls[action])];
}

/** What administrators and the flow's owners may do with an open request. */
export function repairActions(detail: Detail, { nameOf, stepOf }: Naming): Action[] {
  const { id, state, standing, openTasks, diagram, path } = detail;
  if (standing === "none" || (state !== "running" && state !== "suspended")) return [];

  const plainly = (procedure: typeof processInstance.suspend): Pick<Action, "send" | "words"> => ({
    words: "reason",
    send: ({ words }, key) => procedure.mutate({ id, reason: words, ...key }),
  });
  const tasks = openTasks.map(({ id, node, actors }) => ({
    value: id,
    label: `${stepOf(node)} · ${actors.map(nameOf).join(", ")}`,
  }));
  const steps = diagram.nodes
    .filter(({ id, type }) => !["decision", "fork", "join"].includes(type) && !path.current.includes(id))
    .map(({ id }) => ({ value: id, label: stepOf(id) }));

  const actions: Action[] = [
    state === "suspended"
      ? { name: "resume", icon: Play, look: "primary", ...plainly(processInstance.resume) }
      : { name: "suspend", icon: Pause, ...plainly(processInstance.suspend) },
    { ...reassignment(), choice: { label: "task", options: tasks } },
    {
      name: "move",
      icon: ArrowRightToLine,
      words: "reason",
      choice: { label: "step", options: steps },
      send: ({ words, choice }, key) => processInstance.move.mutate({ id, targetNode: choice, reason: words, ...key }),
    },
    { name: "migrate", icon: CircleArrowUp, ...plainly(processInstance.migrate) },
    { name: "terminate", icon: Ban, ...plainly(processInstance.terminate) },
  ];
  return actions.filter(({ choice }) => choice?.options.length !== 0);
}

/** Gives people to an `incident` that wants them, or else to the task that is chosen. */
export function reassignment(incident?: string): Action {
  return {
    name: "reassign",
    icon: UserRoundCog,
    words: "reason",
    people: {},
    send: ({ words, users, choice }, key) =>
      processInstance.reassign.mutate({ target: incident ?? choice, to: users, reason: words, ...key }),
  };
}
