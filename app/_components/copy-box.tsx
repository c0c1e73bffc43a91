import { Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef } from "react";
import { Button } from "./button";
import { toast } from "./toasts";

/** Text that is shown once, to be taken elsewhere. */
export function CopyBox({ label, value }: { label: string; value: string }): ReactNode {
  const t = useTranslations("common");
  const box = useRef<HTMLInputElement>(null);

  /** The Clipboard API is missing on plain HTTP. */
  function copy(): void {
    box.current?.select();
    if (document.execCommand("copy")) toast(t("copied"));
  }

  return (
    <div className="flex gap-2">
      <input ref={box} readOnly aria-label={label} className="control" value={value} />
      <Button look="primary" icon={Copy} onClick={copy}>
        {t("copy")}
      </Button>
    </div>
  );
}
