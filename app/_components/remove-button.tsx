import { Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent } from "../_api/intent";
import { IconButton } from "./button";
import { FormDialog } from "./dialog";
import { Notice } from "./notice";

interface Props {
  item: string;
  /** What the removal would break. */
  warning?: ReactNode;
  remove: (key: { idempotencyKey: string }) => Promise<unknown>;
}

/** Asks before it removes. */
export function RemoveButton({ item, warning, remove }: Props): ReactNode {
  const t = useTranslations("common");
  const [asking, setAsking] = useState(false);
  const intent = useIntent(
    (_: string, key) => remove(key),
    () => setAsking(false),
  );
  return (
    <>
      <IconButton icon={Trash2} label={t("removeItem", { item })} onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog
          title={t("confirmRemove", { item })}
          submitLabel={t("remove")}
          look="danger"
          intent={intent}
          onSubmit={() => intent.mutate(item)}
          onClose={() => setAsking(false)}
        >
          {warning && <Notice tone="warn">{warning}</Notice>}
        </FormDialog>
      )}
    </>
  );
}
