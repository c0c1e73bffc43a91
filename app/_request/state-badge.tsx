import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/app/_components/badge";
import type { Status } from "@/server/core/engine/state";

export const stateTones: Record<Status, Tone> = {
  running: "busy",
  suspended: "warn",
  compensating: "warn",
  completed: "good",
  rejected: "bad",
  withdrawn: "neutral",
  terminated: "neutral",
  failed: "bad",
};

export function StateBadge({ state }: { state: Status }): ReactNode {
  const t = useTranslations("request");
  return <Badge tone={stateTones[state]}>{t(`states.${state}`)}</Badge>;
}
