import { useMessages } from "next-intl";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/app/_components/badge";
import { Rows } from "@/app/_components/rows";
import { Section } from "@/app/_components/screen";
import { knows } from "@/app/_i18n/error-text";
import { useProblemHint } from "@/app/_i18n/problem-hint";

interface Props {
  title: string;
  tone: Tone;
  findings: { code: string; message: string; field?: string }[];
}

/** The server's sentence names the nodes at fault. A problem's code gives the topic and a hint in the reader's language. */
export function Findings({ title, tone, findings }: Props): ReactNode {
  const { topics } = useMessages().flows;
  const hintOf = useProblemHint();
  if (findings.length === 0) return null;
  return (
    <Section title={title}>
      <Rows>
        {[...findings.entries()].map(([index, { code, message, field }]) => (
          <li
            key={index}
            className="grid items-baseline justify-items-start gap-x-3 gap-y-1 px-3 py-2 sm:grid-cols-[9rem_minmax(0,1fr)]"
          >
            <Badge tone={tone}>{knows(topics, code) ? topics[code] : topics.other}</Badge>
            <div className="max-w-full">
              <p>{message}</p>
              <p className="text-muted">{hintOf({ code, message, field })}</p>
            </div>
          </li>
        ))}
      </Rows>
    </Section>
  );
}
