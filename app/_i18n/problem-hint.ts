import { useLocale, useMessages, useTranslations } from "next-intl";
import type { Problem } from "@/server/core/definition/checks";
import { knows } from "./knows";

/**
 * Extracts the names from a check's English message: the list after its colon, or else those quoted after its subject.
 */
function namesIn(message: string): string {
  const quoted = message.replace(/^\w+ "[^"]*"/, "").match(/"[^"]*"/g) ?? [];
  return /: (".*)\.$/.exec(message)?.[1] ?? quoted.join(", ");
}

/** What to do about one of publishing's problems, in the reader's language, if its code tells enough. */
export function useProblemHint(): (
  problem: Pick<Problem, "code" | "message" | "field" | "detail">,
) => string | undefined {
  const t = useTranslations("design.problems.hints");
  const { design, formDesigner } = useMessages();
  const locale = useLocale();
  return ({ code, message, field, detail }) => {
    if (detail) return t("exactly", { code, detail: detail[locale] });
    if (field !== undefined && knows(formDesigner.problems, code)) return formDesigner.problems[code];
    return knows(design.problems.hints, code) ? t(code, { names: namesIn(message) }) : undefined;
  };
}
