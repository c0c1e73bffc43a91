import { ChevronDown, ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import type { Outputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Tick } from "@/app/_components/controls";
import { Link } from "@/app/_components/link";
import { Rows } from "@/app/_components/rows";

export type Candidate = Outputs["migration"]["preview"]["items"][number];

interface Props {
  requests: Candidate[];
  /** When given, the requests get checkboxes. */
  selection?: { chosen: Set<Candidate>; choose: (chosen: Set<Candidate>) => void };
}

/** Requests under the headings that `groupOf` gives them. A group lists its requests once it is opened. */
export function RequestGroups({
  requests,
  groupOf,
  selection,
}: Props & { groupOf: (request: Candidate) => string }): ReactNode {
  const titles = requests.map(groupOf);
  return (
    <Rows>
      {[...new Set(titles)].map((title) => (
        <Group
          key={title}
          title={title}
          requests={requests.filter((_, place) => titles[place] === title)}
          selection={selection}
        />
      ))}
    </Rows>
  );
}

function Group({ title, requests, selection }: Props & { title: string }): ReactNode {
  const t = useTranslations("migration");
  const [isOpen, setOpen] = useState(false);

  function labelled(label: string, some: Candidate[]): ReactNode {
    if (!selection) return <span className="py-1">{label}</span>;
    const { chosen, choose } = selection;
    const toggle = (on: boolean): void => {
      const next = new Set(chosen);
      for (const request of some) next[on ? "add" : "delete"](request);
      choose(next);
    };
    return (
      <Tick checked={some.every((request) => chosen.has(request))} onChange={toggle}>
        {label}
      </Tick>
    );
  }

  return (
    <li className="px-3 py-1.5">
      <div className="flex items-center justify-between gap-3 font-medium">
        {labelled(title, requests)}
        <Button
          look="quiet"
          icon={isOpen ? ChevronDown : ChevronRight}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {t("requests", { count: requests.length })}
        </Button>
      </div>
      {isOpen && (
        <ul className="max-h-80 overflow-y-auto pl-6">
          {requests.map((request) => (
            <li key={request.id} className="flex items-center justify-between gap-3 pr-3">
              {labelled(`${request.number} · ${request.starter}`, [request])}
              <Link href={`/requests/${request.id}`} target="_blank" className="text-accent hover:underline">
                {t("open")}
              </Link>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
