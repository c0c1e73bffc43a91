import { useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";
import { Labelled, Tick } from "@/app/_components/controls";

const findings = ["stands", "afresh"] as const;

/** After a restore: whether each step's call is still in effect at its service, as an owner found by checking there. */
export type Findings = Record<string, (typeof findings)[number]>;

export interface ComparedStep {
  id: string;
  title: string;
}

interface Props {
  /** The steps to ask about. An id may repeat when several requests are repaired at once. */
  steps: ComparedStep[];
  value: Findings;
  onChange: (value: Findings) => void;
}

/** Asks about each step. No answer is chosen beforehand, since either wrong one can cost money. */
export function FindingsInput({ steps, value, onChange }: Props): ReactNode {
  const t = useTranslations("incidents.findings");
  const group = useId();
  const titlesOf = (id: string): string[] => steps.filter((step) => step.id === id).map(({ title }) => title);
  return (
    <>
      {[...new Set(steps.map(({ id }) => id))].map((id) => (
        <Labelled key={id} group required label={[...new Set(titlesOf(id))].join(" / ")}>
          {findings.map((finding) => (
            <Tick
              key={finding}
              type="radio"
              required
              name={group + id}
              checked={value[id] === finding}
              onChange={() => onChange({ ...value, [id]: finding })}
            >
              {t(finding)}
            </Tick>
          ))}
        </Labelled>
      ))}
      <p className="text-xs text-muted">{t("help")}</p>
    </>
  );
}
