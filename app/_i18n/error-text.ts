import { useMessages, useTranslations } from "next-intl";
import { failureOf } from "../_api/failure";

/** Whether a table of messages knows one of the server's codes. An extension's or a newer server's may be missing. */
export function knows<Table extends object>(table: Table, code: string | undefined): code is keyof Table & string {
  return code !== undefined && Object.hasOwn(table, code);
}

/** Says why a call failed in the reader's language, or else in the server's own sentence. */
export function useErrorText(): (error: unknown) => string {
  const t = useTranslations();
  const { refusals } = useMessages();
  return (error) => {
    const { reason, message, details } = failureOf(error);
    if (!knows(refusals, reason)) return message;
    const { cause = "other", name, node, field, row, username } = details ?? {};
    // English quotes the server's sentence. Another language makes its own from the cause and what it is about.
    const subject = `${name ?? username ?? node ?? field ?? row ?? ""}`;
    const text = t(`refusals.${reason}`, { message, cause: `${cause}`, subject });
    const winner = (details?.by as { name?: string } | undefined)?.name;
    return winner ? t("common.actedFirst", { text, name: winner }) : text;
  };
}
