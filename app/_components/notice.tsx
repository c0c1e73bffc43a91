import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useErrorText } from "../_i18n/error-text";
import { type Tone, tones } from "./badge";

const icons = { neutral: Info, busy: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export function Notice({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  const Icon = icons[tone];
  return (
    <div role={tone === "bad" ? "alert" : undefined} className={clsx("flex gap-2 rounded-md px-3 py-2", tones[tone])}>
      <Icon className="mt-0.5" />
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}

export function ErrorNotice({ error }: { error: unknown }): ReactNode {
  const textOf = useErrorText();
  return error ? <Notice tone="bad">{textOf(error)}</Notice> : null;
}
