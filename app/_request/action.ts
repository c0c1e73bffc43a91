import type { LucideIcon } from "lucide-react";
import type { useTranslations } from "next-intl";
import type { Outputs } from "@/app/_api/trpc";
import type { Look } from "@/app/_components/button";
import type { Option } from "@/app/_components/controls";
import type { PickOffer, Picks } from "@/app/_components/form/picks";
import type { Messages } from "@/app/_messages";
import type { Naming } from "./detail";

export type Acted = Outputs["processTask"]["execute"];

export interface Wording extends Naming {
  t: ReturnType<typeof useTranslations<"actions">>;
}

export interface Answers {
  words: string;
  users: string[];
  choice: string;
  picks: Picks;
}

/** Something that can be done with a request: what its dialog asks, and the call that it then makes. */
export interface Action {
  name: keyof Messages["actions"]["names"];
  /** The step's own word for it, which takes the place of the name's texts. */
  verb?: string;
  icon: LucideIcon;
  /** The style of the action's button. An action without one is shown in the menu instead. */
  look?: Look;
  /** Makes the dialog's text required: as a comment, or as a repair's `reason`, which goes to the audit log. */
  words?: "required" | "reason";
  people?: { single?: boolean; from?: string[] };
  choice?: { label: keyof Messages["actions"]["choices"]; options: Option[] };
  picks?: PickOffer[];
  beforePivot?: boolean;
  /** Whether the form must be complete and right first. */
  checksForm?: boolean;
  /** Whether the call carries the actor's edits. */
  sendsForm?: boolean;
  send(answers: Answers, key: { idempotencyKey: string }): Promise<Acted>;
}

export interface ActionGroup {
  label: string;
  /** The `firstId` of the reader's task that these actions are on, if they are on one. */
  task?: string;
  actions: Action[];
}

/** The arguments that almost every action has. */
export function commentAndKey(
  { words }: Answers,
  key: { idempotencyKey: string },
): { comment?: string; idempotencyKey: string } {
  return { comment: words.trim() || undefined, ...key };
}
