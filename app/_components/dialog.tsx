import { Dialog as Base } from "@base-ui/react/dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { isUnanswered } from "../_api/failure";
import { useErrorText } from "../_i18n/error-text";
import { Button, IconButton, type Look } from "./button";
import { ErrorNotice } from "./notice";
import { toast } from "./toasts";

interface DialogProps {
  title: string;
  description?: string;
  /** Hides the page behind the dialog. */
  opaque?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is mounted. A stray click outside does not throw away what was typed. */
export function Dialog({ title, description, opaque, onClose, children }: DialogProps): ReactNode {
  const t = useTranslations("common");
  return (
    <Base.Root open onOpenChange={onClose} disablePointerDismissal>
      <Base.Portal>
        <Base.Backdrop className={clsx("fixed inset-0", opaque ? "bg-canvas" : "bg-scrim")} />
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
  intent: { isPending: boolean; error: unknown; abandon?: () => Promise<unknown> | undefined };
  onSubmit: () => void;
}

/** A dialog with a form. Closing it does not cancel a call under way, so toasts say that, and later the outcome. */
export function FormDialog({ submitLabel, look, intent, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const t = useTranslations("common");
  const textOf = useErrorText();
  const { title } = dialog;

  function reportFailure(error: unknown): void {
    if (isUnanswered(error)) toast(t("outcome.unknown", { title }), "warn");
    else toast(t("outcome.failed", { title, reason: textOf(error) }), "warn");
  }

  function close(): void {
    if (intent.isPending || isUnanswered(intent.error)) toast(t("outcome.unknown", { title }), "warn");
    // A batch is answered item by item, and some of its items may have been refused.
    const reportAnswer = (answer: unknown): void =>
      Array.isArray(answer) && answer.some((item) => item.ok === false)
        ? toast(t("outcome.partly", { title }), "warn")
        : toast(t("outcome.done", { title }));
    intent.abandon?.()?.then(reportAnswer, reportFailure);
    dialog.onClose();
  }

  return (
    <Dialog {...dialog} onClose={close}>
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
          <Button onClick={close}>{t(intent.isPending ? "close" : "cancel")}</Button>
          <Button type="submit" look={look ?? "primary"} busy={intent.isPending}>
            {submitLabel ?? t("save")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
