import { dequal } from "dequal";
import { useTranslations } from "next-intl";
import { Fragment, type ReactNode, useState } from "react";
import { toast } from "./toasts";

interface Props<Saved> {
  saved: Saved;
  /** The form calls `onSaved` with what the server now holds, and with what the form sent. */
  children: (saved: Saved, onSaved: (result: NonNullable<Saved>, sent: object) => void) => ReactNode;
}

/** A form that stays on the page after saving. It then begins again from the result, which may hold others' changes. */
export function SettingsForm<Saved extends object | null>({ saved, children }: Props<Saved>): ReactNode {
  const t = useTranslations("common");
  const [last, setLast] = useState({ round: 0, result: saved });

  function onSaved(result: NonNullable<Saved>, sent: object): void {
    const isAsSent = Object.entries(result).every(([key, value]) => dequal(value, Reflect.get(sent, key)));
    if (isAsSent) toast(t("saved"));
    else toast(t("savedWithOthers"), "warn");
    setLast(({ round }) => ({ round: round + 1, result }));
  }

  return <Fragment key={last.round}>{children(last.result, onSaved)}</Fragment>;
}
