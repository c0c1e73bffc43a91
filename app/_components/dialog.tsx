import { Dialog as Base } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button, IconButton, type Look } from "./button";
import { ErrorNotice } from "./notice";

interface DialogProps {
  title: string;
  description?: string;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is mounted. A stray click outside does not throw away what was typed. */
export function Dialog({ title, description, onClose, children }: DialogProps): ReactNode {
  const t = useTranslations("common");
  return (
    <Base.Root open onOpenChange={onClose} disablePointerDismissal>
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-scrim" />
        <Base.Popup className="fixed inset-x-0 bottom-0 mx-auto max-h-[92dvh] overflow-y-auto rounded-t-xl border bg-raised p-5 shadow-float outline-none sm:top-[9dvh] sm:bottom-auto sm:max-h-[84dvh] sm:max-w-lg sm:rounded-xl">
          <Base.Title className="pr-8 text-base font-semibold">{title}</Base.Title>
          {description && <Base.Description className="mt-1 text-muted">{description}</Base.Description>}
          <div className="mt-4">{children}</div>
          <Base.Close render={<IconButton icon={X} label={t("close")} className="absolute top-4 right-3" />} />
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}

interface FormDialogProps extends DialogProps {
  submitLabel?: string;
  look?: Look;
  intent: { isPending: boolean; error: unknown };
  onSubmit: () => void;
}

/** Stays open until its call is answered: closing could not take the call back, and would hide a failure. */
export function FormDialog({ submitLabel, look, intent, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const t = useTranslations("common");
  return (
    <Dialog {...dialog} onClose={() => intent.isPending || dialog.onClose()}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (!intent.isPending) onSubmit();
        }}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.currentTarget.requestSubmit();
        }}
      >
        {children}
        <ErrorNotice error={intent.error} />
        <div className="flex justify-end gap-2 pt-1">
          <Button disabled={intent.isPending} onClick={dialog.onClose}>
            {t("cancel")}
          </Button>
          <Button type="submit" look={look ?? "primary"} busy={intent.isPending}>
            {submitLabel ?? t("save")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
