import clsx from "clsx";
import type { ReactNode } from "react";

export const tones = {
  neutral: "bg-tint text-muted",
  good: "bg-good/10 text-good",
  busy: "bg-busy/10 text-busy",
  warn: "bg-warn/10 text-warn",
  bad: "bg-bad/10 text-bad",
};

export type Tone = keyof typeof tones;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={clsx("shrink-0 rounded px-1.5 py-0.5 text-xs font-medium whitespace-nowrap", tones[tone])}>
      {children}
    </span>
  );
}
