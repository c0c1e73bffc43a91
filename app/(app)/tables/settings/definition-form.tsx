import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { failureOf } from "@/app/_api/failure";
import { via } from "@/app/_api/intent";
import { useMe } from "@/app/_api/me";
import { api, type Outputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Input, Labelled, Select, Tick } from "@/app/_components/controls";
import { ErrorNotice } from "@/app/_components/notice";
import { Section } from "@/app/_components/screen";
import { CellProblems } from "@/app/_components/spreadsheet/problems";
import { AudienceInput } from "@/app/_designer/settings/audience-input";
import { type Binding, partOf } from "@/app/_designer/settings/binding";
import type { Table } from "@/app/_tables/table";
import { canNameRow, type TableColumn } from "@/server/core/definition/data-table";
import { keyFrom } from "@/server/core/definition/field-key";
import type { Audience } from "@/server/core/definition/people-rule";
import { Columns } from "./columns";

interface Draft extends Pick<Table, "name" | "title" | "key" | "columns" | "owners"> {
  label: string | null;
  readers: Audience | null;
}

function draftOf({ name, title, key, label, columns, owners, readers }: Table): Draft {
  return { name, title, key, label: label ?? null, columns, owners, readers: readers ?? null };
}

export function DefinitionForm({
  saved,
  onSaved,
}: {
  saved?: Table;
  onSaved: (table: Outputs["table"]["save"]) => void;
}): ReactNode {
  const t = useTranslations("tables.settings");
  const me = useMe();
  const [draft, setDraft] = useState<Draft>(() => {
    if (saved) return draftOf(saved);
    const columns = (["code", "name"] as const).map((key) => ({
      key,
      label: t(`first.${key}`),
      type: "text" as const,
    }));
    return {
      name: "",
      title: "",
      key: "code",
      label: "name",
      columns,
      owners: { users: [me.username] },
      readers: null,
    };
  });
  const save = useEdit(saved && draftOf(saved), via(api.table.save), onSaved);
  const part = <Key extends keyof Draft>(key: Key): Binding<Draft[Key]> =>
    partOf({ value: draft, onChange: setDraft }, key);
  const naming = draft.columns.filter(canNameRow).map(({ key, label }) => ({ value: key, label }));
  const isKeyFixed = !!saved && saved.rowCount + saved.retired > 0;

  function setTitle(title: string): void {
    const nameFor = (text: string): string => text.trim() && keyFrom(text, []);
    const follows = !saved && draft.name === nameFor(draft.title);
    setDraft({ ...draft, title, name: follows ? nameFor(title) : draft.name });
  }

  /** The key and the label follow their columns when a new column's key changes with its name. */
  function setColumns(columns: TableColumn[], renamed?: { from: string; to: string }): void {
    const follow = (key: string | null): string | undefined =>
      columns.filter(canNameRow).find((column) => column.key === (key === renamed?.from ? renamed.to : key))?.key;
    setDraft({ ...draft, columns, key: follow(draft.key) ?? draft.key, label: follow(draft.label) ?? null });
  }

  return (
    <form
      className="space-y-6"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ ...draft, isNew: !saved });
      }}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Labelled label={t("title")} required>
          <Input required value={draft.title} onChange={setTitle} />
        </Labelled>
        <Labelled label={t("name")} help={t("nameHelp")} required>
          <Input required disabled={!!saved} {...part("name")} />
        </Labelled>
      </div>
      <Section title={t("columns")}>
        <Columns
          columns={draft.columns}
          saved={saved?.columns ?? []}
          keyColumn={draft.key}
          isKeyFixed={isKeyFixed}
          onChange={setColumns}
        />
      </Section>
      <div className="grid gap-3 sm:grid-cols-2">
        <Labelled label={t("key")} help={t(isKeyFixed ? "keyFixed" : "keyHelp")}>
          <Select options={naming} disabled={isKeyFixed} {...part("key")} />
        </Labelled>
        <Labelled label={t("label")} help={t("labelHelp")}>
          <Select
            value={draft.label ?? ""}
            options={[{ value: "", label: t("noLabel") }, ...naming]}
            onChange={(label) => setDraft({ ...draft, label: label || null })}
          />
        </Labelled>
      </div>
      <Labelled group label={t("owners")} help={t("ownersHelp")}>
        <AudienceInput {...part("owners")} />
      </Labelled>
      <Labelled group label={t("readers")} help={t("readersHelp")}>
        <Tick checked={!draft.readers} onChange={(isOpen) => setDraft({ ...draft, readers: isOpen ? null : {} })}>
          {t("everyone")}
        </Tick>
        {draft.readers && <AudienceInput value={draft.readers} onChange={part("readers").onChange} />}
      </Labelled>
      <SaveFailure error={save.error} columns={draft.columns} />
      <Button type="submit" look="primary" busy={save.isPending}>
        {t(saved ? "save" : "create")}
      </Button>
    </form>
  );
}

function SaveFailure({ error, columns }: { error: unknown; columns: TableColumn[] }): ReactNode {
  if (!error) return null;
  const { reason, details = {} } = failureOf(error);
  return (
    <div className="space-y-2">
      <ErrorNotice error={error} />
      {reason === "ROWS_DO_NOT_FIT" && (
        <CellProblems columns={columns} problems={(details.problems as []).slice(0, 10)} />
      )}
    </div>
  );
}
