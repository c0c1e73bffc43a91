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

export function StateBadge({ state, returned }: { state: Status; returned?: boolean }): ReactNode {
  const t = useTranslations("request");
  if (returned) return <Badge tone="warn">{t("returned")}</Badge>;
  return <Badge tone={stateTones[state]}>{t(`states.${state}`)}</Badge>;
}
