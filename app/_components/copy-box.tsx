import { Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef } from "react";
import { Button } from "./button";
import { toast } from "./toasts";

/** A read-only value with a Copy button, for secrets and links that are shown only once. */
export function CopyBox({ label, value }: { label: string; value: string }): ReactNode {
  const t = useTranslations("common");
  const box = useRef<HTMLInputElement>(null);

  /** Uses `execCommand`, because the Clipboard API is missing on plain HTTP. */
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
