import { Toast } from "@base-ui/react/toast";
import { CircleCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

const manager = Toast.createToastManager();

/** Confirms that something worked. Failures stay beside the control that caused them. */
export function toast(title: string): void {
  manager.add({ title, timeout: 3_500 });
}

export function Toasts(): ReactNode {
  const t = useTranslations("common");
  return (
    <Toast.Provider toastManager={manager} limit={1}>
      <Toast.Portal>
        <Toast.Viewport
          aria-label={t("notifications")}
          className="pointer-events-none fixed inset-x-4 bottom-20 z-10 flex justify-center sm:justify-end sm:pr-4"
        >
          <Shown />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  );
}

function Shown(): ReactNode {
  return Toast.useToastManager().toasts.map((shown) => (
    <Toast.Root
      key={shown.id}
      toast={shown}
      className="flex items-center gap-2 rounded-lg bg-ink px-3 py-2 text-surface shadow-float data-limited:hidden"
    >
      <CircleCheck />
      <Toast.Title render={<p />} />
    </Toast.Root>
  ));
}
