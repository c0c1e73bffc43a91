import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import type { Outputs } from "@/app/_api/trpc";
import { Badge } from "@/app/_components/badge";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { Row, Rows } from "@/app/_components/rows";
import { useErrorText } from "@/app/_i18n/error-text";

type Results = Outputs["processTask"]["executeMany"];

/** One thing to do to several items, fixed when the dialog opens. */
export interface Batch<How, Item = unknown> {
  how: How;
  items: (Item & { id: string; label: string })[];
}

interface Props extends ComponentProps<typeof FormDialog> {
  items: Batch<unknown>["items"];
  intent: { data?: Results; isPending: boolean; error: unknown };
}

/** Asks once for all the items, then gives a result for each. If none went through, the form stays for another try. */
export function BatchDialog({ items, children, ...dialog }: Props): ReactNode {
  const t = useTranslations("inbox");
  const textOf = useErrorText();
  const results = dialog.intent.data;
  const done = results?.filter(({ ok }) => ok).length ?? 0;
  const list = (
    <div className="max-h-72 overflow-y-auto">
      <Rows>
        {items.map(({ id, label }, index) => {
          const result = results?.[index];
          return (
            <Row key={id} title={label} facts={[result?.ok === false && textOf(result)]}>
              {result && <Badge tone={result.ok ? "good" : "bad"}>{t(result.ok ? "itemDone" : "itemRefused")}</Badge>}
            </Row>
          );
        })}
      </Rows>
    </div>
  );
  if (done > 0) {
    return (
      <Dialog title={t("results", { done, count: items.length })} onClose={dialog.onClose}>
        {list}
      </Dialog>
    );
  }
  return (
    <FormDialog {...dialog}>
      {list}
      {children}
    </FormDialog>
  );
}
