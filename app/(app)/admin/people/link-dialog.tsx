import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api } from "@/app/_api/trpc";
import { CopyBox } from "@/app/_components/copy-box";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { exactly } from "@/app/_components/moment";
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
  // Fixed on opening: a reset makes `canSignIn` false, which would otherwise turn this dialog into an invitation.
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

  return (
    <Dialog {...heading}>
      <CopyBox label={t("link")} value={location.origin + issue.data.path} />
      <p className="mt-2 text-xs text-muted">
        {t("linkExpires", { time: format.dateTime(new Date(issue.data.expiresAt), exactly) })}
      </p>
    </Dialog>
  );
}
