import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/app/_components/button";
import { Labelled, Select } from "@/app/_components/controls";
import { Dialog } from "@/app/_components/dialog";
import { Notice } from "@/app/_components/notice";
import { mistakesIn } from "@/server/core/definition/checking/views";
import { type ViewSettings, withColumns } from "@/server/core/definition/view";
import { type Columns, labelOfColumn, type ViewColumn } from "@/server/core/definition/view-columns";

/** What each dialog that changes a view is given. */
export interface EditorProps {
  view: ViewSettings & { columns: string[] };
  columns: Columns;
  onChange: (view: ViewSettings) => void;
  onClose: () => void;
}

interface DialogProps extends Omit<EditorProps, "view"> {
  title: string;
  description?: string;
  /** The view as the dialog's controls have it now. */
  changed: ViewSettings;
  /** Whether a control is still empty. Its own check then says so. */
  isUnfinished?: boolean;
  children: ReactNode;
}

/** Applies a change, once the server would accept the view that results. */
export function ChangeDialog({
  changed,
  columns,
  isUnfinished,
  onChange,
  children,
  ...dialog
}: DialogProps): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const [mistake] = mistakesIn(
    withColumns(changed, (name) => (columns.has(name) ? name : undefined)),
    columns,
  );
  const problem = mistake?.[locale].replace(/["“]([a-z]+\.[^"”]+)["”]/g, (quoted, name) => {
    const column = columns.get(name);
    return column ? `“${labelOfColumn(column, locale)}”` : quoted;
  });
  return (
    <Dialog {...dialog}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (mistake) return;
          onChange(changed);
          dialog.onClose();
        }}
      >
        {children}
        {problem && !isUnfinished && <Notice tone="warn">{t("views.mistake", { problem })}</Notice>}
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={dialog.onClose}>{t("common.cancel")}</Button>
          <Button type="submit" look="primary">
            {t("views.apply")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

interface ColumnSelectProps {
  label: string;
  hideLabel?: boolean;
  value: string;
  among: ViewColumn[];
  /** What it is called when none is chosen, if that is allowed. */
  unset?: string;
  onChange: (name: string) => void;
}

export function ColumnSelect({ value, among, unset, onChange, ...labelling }: ColumnSelectProps): ReactNode {
  const t = useTranslations("views");
  const locale = useLocale();
  const options = among.map((column) => ({ value: column.name, label: labelOfColumn(column, locale) }));
  if (unset !== undefined) options.unshift({ value: "", label: unset });
  if (!options.some((option) => option.value === value)) options.unshift({ value, label: t("hiddenField") });
  return (
    <Labelled {...labelling} className="flex-1">
      <Select value={value} options={options} onChange={onChange} />
    </Labelled>
  );
}

/** The columns that pass a test, with the form's before the request's own. */
export function columnsThat(columns: Columns, test: (column: ViewColumn) => boolean): ViewColumn[] {
  return [...columns.values()].filter(test).sort((one, other) => Number(!one.field) - Number(!other.field));
}
