import { Copy } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { exactly } from "@/app/_components/moment";
import { toast } from "@/app/_components/toasts";
import type { Person } from "./person-dialog";

export function LinkDialog({
  person: { username, name, canSignIn },
  onClose,
}: {
  person: Person;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations("people");
  const format = useFormatter();
  const box = useRef<HTMLInputElement>(null);
  // A reset takes the password away, and the dialog must not turn into an invitation then.
  const [kind] = useState<"reset" | "invite">(canSignIn ? "reset" : "invite");
  const issue = useIntent(via(kind === "reset" ? api.directory.resetPassword : api.directory.signInLink));
  const heading = { title: t(`${kind}.title`, { name }), description: t(`${kind}.hint`), onClose };
  if (!issue.data) {
    return (
      <FormDialog
        {...heading}
        submitLabel={t(`${kind}.submit`)}
        intent={issue}
        onSubmit={() => issue.mutate({ username })}
      />
    );
  }

  /** The Clipboard API is missing on plain HTTP. */
  function copy(): void {
    box.current?.select();
    if (document.execCommand("copy")) toast(t("copied"));
  }

  return (
    <Dialog {...heading}>
      <div className="flex gap-2">
        <input
          ref={box}
          readOnly
          aria-label={t("link")}
          className="control"
          value={location.origin + issue.data.path}
        />
        <Button look="primary" icon={Copy} onClick={copy}>
          {t("copy")}
        </Button>
      </div>
      <p className="mt-2 text-xs text-muted">
        {t("linkExpires", { time: format.dateTime(new Date(issue.data.expiresAt), exactly) })}
      </p>
    </Dialog>
  );
}
