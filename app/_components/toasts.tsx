import { CircleCheck, TriangleAlert, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";

interface Toast {
  title: string;
  tone: "good" | "warn";
}

const shownMs = 3_500;

let show: ((toast?: Toast) => void) | undefined;

/**
 * Confirms that something worked. A failure belongs beside the control that caused it, so "warn" is for when that
 * control is gone. A warning stays until it is closed or replaced.
 */
export function toast(title: string, tone: Toast["tone"] = "good"): void {
  show?.({ title, tone });
}

export function clearToast(): void {
  show?.(undefined);
}

/** The live region is always there, or screen readers would miss what is put into it. */
export function Toasts(): ReactNode {
  const t = useTranslations("common");
  const [shown, setShown] = useState<Toast>();
  useEffect(() => {
    show = setShown;
    const timer = shown?.tone === "good" ? setTimeout(() => setShown(undefined), shownMs) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 bottom-20 z-10 flex justify-center sm:justify-end sm:pr-4 print:hidden"
    >
      {shown && (
        <p className="flex max-w-md items-center gap-2 rounded-lg bg-ink px-3 py-2 text-surface shadow-float">
          {shown.tone === "good" ? <CircleCheck /> : <TriangleAlert />}
          {shown.title}
          {shown.tone === "warn" && (
            <button type="button" aria-label={t("dismiss")} className="pointer-events-auto p-1" onClick={clearToast}>
              <X />
            </button>
          )}
        </p>
      )}
    </div>
  );
}
