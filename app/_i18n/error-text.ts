import { useLocale, useMessages, useTranslations } from "next-intl";
import type { InputIssue } from "@/server/core/input-issue";
import { failureOf } from "../_api/failure";
import { knows } from "./knows";
import { useProblemsText } from "./problems-text";

export { knows };

/** Says what is wrong with a call's input, naming each member as the screens label it. */
function useInputText(): (issues: InputIssue[]) => string {
  const t = useTranslations("inputs");
  const locale = useLocale();
  const { names } = useMessages().inputs;
  return (issues) => {
    const sentences = issues.map(({ path, code, limit = 0, message, wording }) => {
      // Nobody types an id into a form, so a malformed one came from the page's address.
      if (path === "id") return t("badAddress");
      const member = path.split(".").findLast((part) => knows(names, part));
      const name = knows(names, member) ? names[member] : t("unnamed");
      if (wording) return t("problems.worded", { name, rule: wording[locale] });
      return t(`problems.${code ?? "ownRule"}`, { name, limit, message: message.replace(/\.$/, "") });
    });
    return [...new Set(sentences)].join(" ");
  };
}

/** A value of any shape, as a short text. An entry such as a role goes by its name. */
function plainText(value: unknown): string {
  if (Array.isArray(value)) return value.map(plainText).join(", ");
  if (typeof value !== "object" || value === null) return `${value ?? ""}`;
  return "name" in value ? `${value.name}` : Object.values(value).join("–");
}

/** Names each value that someone else has changed, with what it is now. */
function useConflictText(): (present: object) => string {
  const t = useTranslations();
  const { names } = useMessages().inputs;
  return (present) => {
    const changes = Object.entries(present).map(([key, value]) =>
      t("common.isNow", {
        name: knows(names, key) ? names[key] : t("inputs.unnamed"),
        value:
          typeof value === "boolean" ? t(value ? "common.on" : "common.off") : plainText(value) || t("common.empty"),
      }),
    );
    return t("refusals.CHANGED_MEANWHILE", { subject: changes.join(" ") });
  };
}

/** Says why a call failed, in the reader's language. */
export function useErrorText(): (error: unknown) => string {
  const t = useTranslations();
  const { refusals } = useMessages();
  const inputText = useInputText();
  const problemsText = useProblemsText();
  const conflictText = useConflictText();
  return (error) => {
    const failure = failureOf(error);
    const { reason, details } = failure;
    const message = problemsText(failure);
    if (reason === "INVALID_INPUT" && details?.issues) return inputText(details.issues as InputIssue[]);
    if (reason === "CHANGED_MEANWHILE") return conflictText(details?.present ?? {});
    if (!knows(refusals, reason)) return reason ? t("common.unknownRefusal", { message }) : t("common.unexpected");
    const { cause = "other", name, node, field, row, username } = details ?? {};
    // English quotes the server's sentence. Another language makes its own from the cause and what it is about.
    const subject = `${name ?? username ?? node ?? field ?? row ?? ""}`;
    const text = t(`refusals.${reason}`, { message, cause: `${cause}`, subject });
    const winner = (details?.by as { name?: string } | undefined)?.name;
    return winner ? t("common.actedFirst", { text, name: winner }) : text;
  };
}
