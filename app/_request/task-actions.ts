import {
  Check,
  CornerUpLeft,
  Forward,
  Hand,
  HandHelping,
  MessageCircleQuestion,
  Redo2,
  Send,
  ThumbsDown,
  Undo2,
  UserRoundMinus,
  UserRoundPlus,
  UsersRound,
  X,
} from "lucide-react";
import { api, type Inputs } from "@/app/_api/trpc";
import { picksFor } from "@/app/_components/form/picks";
import type { Values } from "@/server/core/definition/primitives";
import { type Action, commentAndKey, type Wording } from "./action";
import type { TaskOffer } from "./detail";

type Decision = Inputs["processTask"]["execute"];

interface Setting extends Wording {
  /** The reader's changes to the form, and the revision that they saw. */
  submission: { form?: Values; revision: number };
}

const positions = ["before", "after", "alongside"] as const;
const answerNames = {
  approval: { yes: "approve", no: "reject" },
  resubmit: { yes: "approve", no: "reject" },
  consult: { yes: "adviseFor", no: "adviseAgainst" },
  cancellation: { yes: "grantCancellation", no: "declineCancellation" },
} as const;

/** A control for each action that the server offers on a task. */
export function taskActions(task: TaskOffer, { t, stepOf, submission }: Setting): Action[] {
  const { processTask } = api;
  const { id: taskId, kind, beforePivot, verb, requireComment } = task;
  const picks = task.picks.map((offer) => ({ ...offer, title: stepOf(offer.node) }));
  const targets = task.returnTargets.map((node) => ({ value: node, label: stepOf(node) }));

  const decide = (submitType: Decision["submitType"]): Pick<Action, "send" | "sendsForm" | "words"> => ({
    ...(requireComment && (requireComment === "always" || submitType !== "AGREE") && { words: "required" }),
    sendsForm: true,
    send: (answers, key) =>
      processTask.execute.mutate({
        taskId,
        submitType,
        targetNode: answers.choice || undefined,
        picks: picksFor(picks, answers.picks),
        ...submission,
        ...commentAndKey(answers, key),
      }),
  });
  const plainly = (procedure: typeof processTask.claim): Pick<Action, "send"> => ({
    send: (answers, key) => procedure.mutate({ taskId, ...commentAndKey(answers, key) }),
  });
  // An action that decides nothing is refused over a changed form only if it carries edits to that form.
  const edits = submission.form && submission;
  const forward = { look: "primary", picks, beforePivot, checksForm: true } as const;
  const back = { icon: CornerUpLeft, words: "required" } as const;

  const controls: Record<TaskOffer["actions"][number], Action> = {
    agree: { name: answerNames[kind].yes, verb, icon: Check, ...forward, ...decide("AGREE") },
    reject: { name: answerNames[kind].no, icon: X, look: "danger", ...decide("REJECT") },
    voteAgainst: { name: "voteAgainst", icon: ThumbsDown, look: "danger", ...decide("COUNTERSIGN_DISAGREE") },
    resubmit: { name: "resubmit", icon: Send, ...forward, ...decide("RE_APPLY") },
    return: { name: "return", ...back, choice: { label: "returnTo", options: targets }, ...decide("ROLLBACK") },
    returnToStarter: { name: "returnToStarter", ...back, ...decide("ROLLBACK_TO_OPERATOR") },
    jump: { name: "jump", icon: Redo2, choice: { label: "step", options: targets }, ...decide("JUMP") },
    takeBack: { name: "takeBack", icon: Undo2, ...plainly(processTask.takeBack) },
    claim: { name: "claim", icon: Hand, ...plainly(processTask.claim) },
    release: {
      name: "release",
      icon: HandHelping,
      sendsForm: true,
      send: (answers, key) => processTask.release.mutate({ taskId, ...edits, ...commentAndKey(answers, key) }),
    },
    addCandidate: {
      name: "addCandidate",
      icon: UsersRound,
      people: {},
      sendsForm: true,
      send: (answers, key) =>
        processTask.addCandidate.mutate({ taskId, users: answers.users, ...edits, ...commentAndKey(answers, key) }),
    },
    removeActor: {
      name: "removeActor",
      icon: UserRoundMinus,
      people: { from: task.removable },
      send: (answers, key) =>
        processTask.removeTaskActor.mutate({ taskId, users: answers.users, ...commentAndKey(answers, key) }),
    },
    transfer: {
      name: "transfer",
      icon: Forward,
      people: { single: true },
      sendsForm: true,
      send: (answers, key) =>
        processTask.transfer.mutate({ taskId, to: answers.users.join(), ...edits, ...commentAndKey(answers, key) }),
    },
    addSign: {
      name: "addSign",
      icon: UserRoundPlus,
      people: {},
      choice: { label: "position", options: positions.map((value) => ({ value, label: t(`positions.${value}`) })) },
      beforePivot,
      sendsForm: true,
      send(answers, key) {
        const position = answers.choice as (typeof positions)[number];
        return processTask.addSign.mutate({
          taskId,
          users: answers.users,
          position,
          ...submission,
          ...commentAndKey(answers, key),
        });
      },
    },
    consult: {
      name: "consult",
      icon: MessageCircleQuestion,
      people: {},
      choice: {
        label: "meanwhile",
        options: (["keep", "wait"] as const).map((value) => ({ value, label: t(`waits.${value}`) })),
      },
      sendsForm: true,
      send: (answers, key) =>
        processTask.consult.mutate({
          taskId,
          users: answers.users,
          wait: answers.choice === "wait",
          ...edits,
          ...commentAndKey(answers, key),
        }),
    },
  };
  return task.actions.map((action) => controls[action]);
}
