import { CircleAlert, TriangleAlert } from "lucide-react";
import { useMessages, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { knows } from "@/app/_i18n/error-text";
import { useProblemHint } from "@/app/_i18n/problem-hint";
import type { Problem } from "@/server/core/definition/checks";
import type { Flow } from "@/server/core/definition/flow";
import { useTitles } from "../canvas/words";
import { ownerOf } from "./problems";

interface ListProps {
  flow: Flow;
  problems: Problem[];
  onPick: (problem: Problem) => void;
}

export function ProblemList({ flow, problems, onPick }: ListProps): ReactNode {
  const t = useTranslations("design.problems");
  const titleOf = useTitles();

  function placeOf(problem: Problem): string {
    const node = flow.nodes.find(({ id }) => id === ownerOf(problem));
    return node
      ? titleOf(node)
      : flow.form.find(({ key }) => key === problem.field)?.label || problem.field || t("flow");
  }

  return (
    <ul aria-label={t("title")}>
      {[...problems.entries()].map(([index, problem]) => (
        <li key={index}>
          <button
            type="button"
            className="flex w-full gap-2 rounded-md px-2 py-1.5 text-left hover:bg-tint"
            onClick={() => onPick(problem)}
          >
            <ProblemText flow={flow} problem={problem} place={placeOf(problem)} />
          </button>
        </li>
      ))}
    </ul>
  );
}

/**
 * One problem, shown as advice in the reader's language if there is any for its code, or else as the check's message.
 */
export function ProblemText({ flow, problem, place }: { flow: Flow; problem: Problem; place?: string }): ReactNode {
  const t = useTranslations("design.problems");
  const { flows, settings } = useMessages();
  const hint = useProblemHint()(problem);
  const titleOf = useTitles();
  const { code, message, severity } = problem;

  function advice(): string {
    const path = code === "badFormat" && problem.field === undefined ? / at (\S+):/.exec(message)?.[1] : undefined;
    const setting = path?.split(".").findLast((key) => knows(settings.labels, key));
    if (knows(settings.labels, setting)) return t("unfinished", { setting: settings.labels[setting] });
    if (hint) return hint;
    // The checks name nodes by id, and people know them by title.
    const sentence = message.replace(/(?<=Node |edge to )"([^"]+)"/g, (quoted, id) => {
      const node = flow.nodes.find((each) => each.id === id);
      return node ? `"${titleOf(node)}"` : quoted;
    });
    return knows(flows.topics, code) ? `${flows.topics[code]} · ${sentence}` : sentence;
  }

  return (
    <>
      {severity === "error" ? (
        <CircleAlert className="mt-0.5 text-bad" />
      ) : (
        <TriangleAlert className="mt-0.5 text-warn" />
      )}
      <span className="min-w-0">
        {place && <span className="mr-2 font-medium">{place} </span>}
        {advice()}
      </span>
    </>
  );
}
