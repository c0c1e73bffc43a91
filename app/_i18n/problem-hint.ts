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
export function useProblemHint(): (problem: Omit<Problem, "severity">) => string | undefined {
  const t = useTranslations("design.problems.hints");
  const { design, formDesigner } = useMessages();
  const locale = useLocale();

  function hintOf({ code, message, field, detail, wording, cause }: Omit<Problem, "severity">): string | undefined {
    if (wording) return wording[locale] + (cause ? causeText(cause) : "");
    if (detail) return t("exactly", { code, detail: detail[locale] });
    if (field !== undefined && knows(formDesigner.problems, code)) return formDesigner.problems[code];
    return knows(design.problems.hints, code) ? t(code, { names: namesIn(message) }) : undefined;
  }

  /** A cause lies in another flow, whose steps the screen does not show, so its text names the place. */
  function causeText(cause: Problem): string {
    const hint = locale === "en" ? undefined : hintOf(cause);
    return hint ? [cause.node ?? cause.field, hint].filter(Boolean).join(" · ") : cause.message;
  }

  return hintOf;
}
