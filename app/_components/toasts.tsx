import { CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

const shownMs = 3_500;

let show: ((toast: { title: string }) => void) | undefined;

/** Confirms that something worked. Failures stay beside the control that caused them. */
export function toast(title: string): void {
  show?.({ title });
}

/** The live region is always there, or screen readers would miss what is put into it. */
export function Toasts(): ReactNode {
  const [shown, setShown] = useState<{ title: string }>();
  useEffect(() => {
    show = setShown;
    const timer = shown && setTimeout(() => setShown(undefined), shownMs);
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 bottom-20 z-10 flex justify-center sm:justify-end sm:pr-4 print:hidden"
    >
      {shown && (
        <p className="flex items-center gap-2 rounded-lg bg-ink px-3 py-2 text-surface shadow-float">
          <CircleCheck />
          {shown.title}
        </p>
      )}
    </div>
  );
}
