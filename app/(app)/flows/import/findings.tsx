import { useMessages } from "next-intl";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/app/_components/badge";
import { Rows } from "@/app/_components/rows";
import { Section } from "@/app/_components/screen";
import { knows } from "@/app/_i18n/error-text";

interface Props {
  title: string;
  tone: Tone;
  findings: { code: string; message: string }[];
}

/** The server's sentence names the nodes at fault. Its code gives the topic in the reader's language. */
export function Findings({ title, tone, findings }: Props): ReactNode {
  const { topics } = useMessages().flows;
  if (findings.length === 0) return null;
  return (
    <Section title={title}>
      <Rows>
        {[...findings.entries()].map(([index, { code, message }]) => (
          <li
            key={index}
            className="grid items-baseline justify-items-start gap-x-3 gap-y-1 px-3 py-2 sm:grid-cols-[9rem_minmax(0,1fr)]"
          >
            <Badge tone={tone}>{knows(topics, code) ? topics[code] : topics.other}</Badge>
            <span lang="en" className="max-w-full">
              {message}
            </span>
          </li>
        ))}
      </Rows>
    </Section>
  );
}
