import { useQuery } from "@tanstack/react-query";
import { Plus, Settings2, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ClipboardEvent, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { trpc } from "@/app/_api/trpc";
import { Button, IconButton } from "@/app/_components/button";
import { Input, Select } from "@/app/_components/controls";
import { fieldTypes, keysOf, retyped, useNewField } from "@/app/_designer/form/field-types";
import { Sortable } from "@/app/_designer/form/sortable";
import { DefaultSetting, TypeSettings } from "@/app/_designer/form/type-settings";
import { type Binding, partOf } from "@/app/_designer/settings/binding";
import { ChoiceSetting, FlagSetting } from "@/app/_designer/settings/settings";
import { canNameRow, isColumnType, type TableColumn, tableLimits } from "@/server/core/definition/data-table";
import type { Field } from "@/server/core/definition/field";
import { keyFrom } from "@/server/core/definition/field-key";
import type { Flow } from "@/server/core/definition/flow";

interface Props {
  columns: TableColumn[];
  /** Rows and flows know these columns by their keys, so only another column's key follows its name. */
  saved: TableColumn[];
  keyColumn: string;
  isKeyFixed: boolean;
  onChange: (columns: TableColumn[], renamed?: { from: string; to: string }) => void;
}

export function Columns({ columns, saved, keyColumn, isKeyFixed, onChange }: Props): ReactNode {
  const t = useTranslations("tables.settings");
  const typeName = useTranslations("formDesigner.types");
  const blank = useNewField(columns);
  const frame = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<number>();
  const isNew = (column: TableColumn): boolean => !keysOf(saved).includes(column.key);
  const withAdded = (all: TableColumn[], label: string): TableColumn[] => [
    ...all,
    { key: keyFrom(label, keysOf(all)), label, type: "text" },
  ];

  function relabel(column: TableColumn, index: number, label: string, more: string[] = []): void {
    const key = isNew(column) ? keyFrom(label, keysOf(columns.toSpliced(index, 1))) : column.key;
    const changed = more.reduce(withAdded, columns.with(index, { ...column, key, label }));
    onChange(changed.slice(0, tableLimits.columns), { from: column.key, to: key });
  }

  /** A spreadsheet's row of headings becomes a column each. */
  function paste(event: ClipboardEvent, column: TableColumn, index: number): void {
    const [first, ...more] = event.clipboardData.getData("text").match(/[^\s]([^\t\n]*[^\s])?/g) ?? [];
    if (!first || more.length === 0) return;
    event.preventDefault();
    relabel(column, index, first, more);
  }

  function add(): void {
    flushSync(() => onChange(withAdded(columns, "")));
    frame.current?.querySelector<HTMLElement>("li:last-child input")?.focus();
  }

  return (
    <div ref={frame} className="space-y-1">
      <Sortable
        label={t("columns")}
        items={columns}
        onChange={(moved) => {
          setOpened(undefined);
          onChange(moved);
        }}
      >
        {(column, handle, index) => {
          const name = t("column", { number: index + 1 });
          const change = (changed: Field): void => onChange(columns.with(index, changed as TableColumn));
          const isKey = column.key === keyColumn;
          const types = fieldTypes.filter(
            (type) => isColumnType(type) && (!isKey || canNameRow(blank(type) as TableColumn)),
          );
          return (
            <div className="py-0.5">
              <div className="flex items-center gap-1">
                {handle}
                <Input
                  required
                  aria-label={name}
                  value={column.label}
                  onChange={(label) => relabel(column, index, label)}
                  onPaste={(event) => paste(event, column, index)}
                />
                <Select
                  aria-label={t("typeOf", { column: name })}
                  className="max-w-28 sm:max-w-44"
                  disabled={isKey && isKeyFixed}
                  value={column.type as Field["type"]}
                  options={types.map((type) => ({ value: type, label: typeName(type) }))}
                  onChange={(type) => {
                    change(retyped(column, blank(type)));
                    setOpened(index);
                  }}
                />
                <IconButton
                  icon={Settings2}
                  label={t("settingsOf", { column: name })}
                  aria-expanded={opened === index}
                  onClick={() => setOpened(opened === index ? undefined : index)}
                />
                <IconButton
                  icon={X}
                  label={t("removeColumn", { column: name })}
                  disabled={isKey}
                  onClick={() => {
                    setOpened(undefined);
                    onChange(columns.toSpliced(index, 1));
                  }}
                />
              </div>
              {opened === index && <ColumnSettings value={column} onChange={change} isNew={isNew(column)} />}
            </div>
          );
        }}
      </Sortable>
      <Button look="quiet" icon={Plus} disabled={columns.length >= tableLimits.columns} onClick={add}>
        {t("addColumn")}
      </Button>
      <p className="text-xs text-muted">{t("columnsHelp")}</p>
    </div>
  );
}

/** A table's columns have no formulas, which are all that `TypeSettings` needs a flow for. */
const noFlow = { form: [] as Field[] } as Flow;

interface SettingsProps {
  value: TableColumn;
  onChange: Binding<Field>["onChange"];
  isNew: boolean;
}

function ColumnSettings({ value, onChange, isNew }: SettingsProps): ReactNode {
  const t = useTranslations("formDesigner");
  return (
    <div className="my-2 ml-3 max-w-md space-y-3 border-l pl-4">
      <FlagSetting label={t("settings.required")} {...partOf({ value, onChange }, "required")} />
      {value.type === "lookup" ? (
        <TableChoice {...partOf<typeof value, "table">({ value, onChange }, "table")} />
      ) : (
        <TypeSettings value={value} onChange={onChange} flow={noFlow} isNew={isNew} />
      )}
      <DefaultSetting key={value.type} value={value} onChange={onChange} />
      <p className="text-xs text-muted">
        {t("rename.key")} <code>{value.key}</code>
      </p>
    </div>
  );
}

function TableChoice({ value, onChange }: Binding<string>): ReactNode {
  const t = useTranslations();
  const { data = [] } = useQuery(trpc.table.list.queryOptions());
  const choices = {
    [value]: value || t("form.choose"),
    ...Object.fromEntries(data.map(({ name, title }) => [name, title])),
  };
  return (
    <ChoiceSetting
      label={t("formDesigner.settings.table")}
      {...{ choices, value }}
      onChange={(name = "") => onChange(name)}
    />
  );
}
