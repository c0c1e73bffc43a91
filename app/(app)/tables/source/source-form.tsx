import { useMessages, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { via } from "@/app/_api/intent";
import { api } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Labelled } from "@/app/_components/controls";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { toast } from "@/app/_components/toasts";
import { type Binding, partOf } from "@/app/_designer/settings/binding";
import { NameSetting } from "@/app/_designer/settings/names";
import type { Setting } from "@/app/_designer/settings/parts";
import { ChoiceSetting, NumberSetting, OptionalSetting, TextSetting } from "@/app/_designer/settings/settings";
import { DurationSetting } from "@/app/_designer/settings/time";
import type { Messages } from "@/app/_messages";
import type { Table } from "@/app/_tables/table";
import type { Paging, Refresh, TableSource } from "@/server/core/definition/table-source";

type Name = keyof Messages["tableSource"]["labels"];

const none: TableSource = { connection: "", columns: {} };
const pagings: { [Type in Paging["type"]]: Paging & { type: Type } } = {
  page: { type: "page", param: "page", first: 1 },
  offset: { type: "offset", param: "offset" },
  cursor: { type: "cursor", param: "cursor", next: "nextCursor" },
  link: { type: "link" },
};

/** Gives the props of the control for one property, with its label and help. */
function useSetting(): <Whole extends object, Key extends keyof Whole & Name>(
  whole: Binding<Whole>,
  key: Key,
) => Setting<Whole[Key]> {
  const { labels, help } = useMessages().tableSource;
  return (whole, key) => ({
    ...partOf(whole, key),
    label: labels[key],
    help: (help as Partial<Record<Name, string>>)[key],
  });
}

export function SourceForm({ table, saved }: { table: Table; saved: TableSource | null }): ReactNode {
  // After a save the form begins again from the result, which may hold others' changes.
  const [base, setBase] = useState({ source: saved, saves: 0 });
  return (
    <Editor
      key={base.saves}
      table={table}
      saved={base.source}
      onSaved={(source) => setBase({ source, saves: base.saves + 1 })}
    />
  );
}

function Editor(props: {
  table: Table;
  saved: TableSource | null;
  onSaved(source: TableSource | null): void;
}): ReactNode {
  const { table, saved, onSaved } = props;
  const t = useTranslations("tableSource");
  const common = useTranslations("common");
  const setting = useSetting();
  const [value, onChange] = useState(saved ?? none);
  const source = { value, onChange };
  const save = useEdit<Parameters<typeof api.table.saveSource.mutate>[0], { source: TableSource | null }>(
    { source: saved },
    via(api.table.saveSource),
    ({ source }) => {
      toast(common("saved"));
      onSaved(source);
    },
  );
  const isOn = Boolean(value.refresh || value.search);
  const path = value.refresh?.path ?? value.search?.path ?? `/${table.name}`;

  function submit(): void {
    // A column may have been removed since its path was given.
    const columns = Object.entries(value.columns).filter(([key]) => table.columns.some((column) => column.key === key));
    save.mutate({ table: table.name, source: isOn ? { ...value, columns: Object.fromEntries(columns) } : null });
  }

  return (
    <form
      className="max-w-xl space-y-5"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {!isOn && <Notice>{t("intro")}</Notice>}
      <NameSetting {...setting(source, "connection")} among="connections" />
      <OptionalSetting {...setting(source, "refresh")} fresh={{ path, every: "1h" }}>
        {(refresh) => <RefreshSettings {...refresh} />}
      </OptionalSetting>
      <OptionalSetting
        {...setting(source, "search")}
        fresh={{ path, param: "q", at: value.refresh?.at, rowPath: `${path.split("?")[0]}/{key}` }}
      >
        {(search) => (
          <div className="grid gap-3 sm:grid-cols-2">
            <TextSetting {...setting(search, "path")} label={t("searchPath")} />
            <TextSetting {...setting(search, "param")} label={t("searchParam")} />
            <TextSetting {...setting(search, "at")} optional />
            <span className="max-sm:hidden" />
            <TextSetting {...setting(search, "rowPath")} />
            <TextSetting {...setting(search, "rowAt")} optional />
          </div>
        )}
      </OptionalSetting>
      {isOn && (
        <Labelled group label={t("labels.columns")} help={t("help.columns")}>
          <div className="grid gap-3 sm:grid-cols-2 [&_label]:font-normal">
            {table.columns.map(({ key, label }) => (
              <TextSetting
                key={key}
                optional
                label={label}
                placeholder={key}
                {...partOf<Partial<Record<string, string>>, string>(
                  partOf(source, "columns") as Binding<Partial<Record<string, string>>>,
                  key,
                )}
              />
            ))}
          </div>
        </Labelled>
      )}
      <ErrorNotice error={save.error} />
      <Button type="submit" look="primary" busy={save.isPending}>
        {common("save")}
      </Button>
    </form>
  );
}

function RefreshSettings(refresh: Binding<Refresh>): ReactNode {
  const { pagingTypes, onePage, help } = useMessages().tableSource;
  const setting = useSetting();
  const { value: paging, onChange, label } = setting(refresh, "paging");
  return (
    <div className="grid items-start gap-3 sm:grid-cols-2">
      <TextSetting {...setting(refresh, "path")} />
      <DurationSetting {...setting(refresh, "every")} />
      <TextSetting {...setting(refresh, "at")} optional />
      <TextSetting {...setting(refresh, "total")} optional />
      <ChoiceSetting
        label={label}
        choices={pagingTypes}
        unset={onePage}
        value={paging?.type}
        onChange={(type) => onChange(type && pagings[type])}
      />
      {paging && "param" in paging && (
        <TextSetting {...setting<typeof paging, "param">({ value: paging, onChange }, "param")} />
      )}
      {paging?.type === "page" && (
        <NumberSetting {...setting<typeof paging, "first">({ value: paging, onChange }, "first")} />
      )}
      {paging?.type === "cursor" && (
        <TextSetting {...setting<typeof paging, "next">({ value: paging, onChange }, "next")} />
      )}
      {paging?.type === "link" && (
        <TextSetting
          {...setting<typeof paging, "next">({ value: paging, onChange }, "next")}
          optional
          help={help.nextLink}
        />
      )}
    </div>
  );
}
