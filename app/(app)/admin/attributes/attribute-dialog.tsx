import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { via } from "@/app/_api/intent";
import { api, type Inputs } from "@/app/_api/trpc";
import { Input, Labelled, Select, Tick } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { Notice } from "@/app/_components/notice";
import { blankFlow } from "@/app/_designer/editing/draft";
import { useNewField } from "@/app/_designer/form/field-types";
import { TypeSettings } from "@/app/_designer/form/type-settings";
import { type Attribute, attributeTypes } from "@/server/core/definition/attribute";
import { keyFrom } from "@/server/core/definition/field-key";

interface Props {
  /** Absent when one is being added. */
  saved?: Attribute;
  others: Attribute[];
  onClose: () => void;
}

/** Only formulas read the flow that `TypeSettings` takes, and an attribute has none. */
const noFlow = blankFlow("", "");

export function AttributeDialog({ saved, others, onClose }: Props): ReactNode {
  const t = useTranslations();
  const newField = useNewField(others);
  const [draft, setDraft] = useState<Attribute>(saved ?? { key: "", label: "", type: "text" });
  const [hasOwnKey, setHasOwnKey] = useState(!!saved);
  const save = useEdit<Inputs["directory"]["saveAttribute"], Attribute>(
    saved,
    via(api.directory.saveAttribute),
    onClose,
  );

  function relabel(label: string): void {
    const taken = others.map(({ key }) => key);
    setDraft({ ...draft, label, key: hasOwnKey ? draft.key : label && keyFrom(label, taken) });
  }

  function retype(type: Attribute["type"]): void {
    const { key, label, help, placeholder } = draft;
    const options = "options" in draft && type.toLowerCase().endsWith("choice") ? { options: draft.options } : {};
    setDraft({ ...newField(type), ...options, key, label, help, placeholder, private: draft.private } as Attribute);
  }

  return (
    <FormDialog
      title={saved ? t("common.editItem", { item: saved.label }) : t("people.attributes.add")}
      intent={save}
      onSubmit={() => save.mutate({ ...draft, isNew: !saved })}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Labelled label={t("formDesigner.settings.label")} help={t("people.attributes.labelHelp")} required>
          <Input required value={draft.label} onChange={relabel} />
        </Labelled>
        <Labelled label={t("formDesigner.rename.key")} help={draft.key && `starter.attributes.${draft.key}`} required>
          <Input
            required
            disabled={!!saved}
            autoCapitalize="none"
            maxLength={100}
            value={draft.key}
            onChange={(key) => {
              setHasOwnKey(true);
              setDraft({ ...draft, key });
            }}
          />
        </Labelled>
      </div>
      <Labelled label={t("formDesigner.settings.type")}>
        <Select
          value={draft.type}
          options={attributeTypes.map((value) => ({ value, label: t(`formDesigner.types.${value}`) }))}
          onChange={retype}
        />
      </Labelled>
      <TypeSettings
        key={draft.type}
        value={draft}
        onChange={(field) => setDraft(field as Attribute)}
        flow={noFlow}
        isNew={!(saved && "options" in saved)}
      />
      <Labelled label={t("formDesigner.settings.help")}>
        <Input value={draft.help ?? ""} onChange={(help) => setDraft({ ...draft, help: help || undefined })} />
      </Labelled>
      <div>
        <Tick checked={!!draft.private} onChange={(on) => setDraft({ ...draft, private: on })}>
          {t("people.attributes.private")}
        </Tick>
        <p className="text-xs text-muted">{t("people.attributes.privateHelp")}</p>
      </div>
      {saved?.private && !draft.private && <Notice tone="warn">{t("people.attributes.becomesPublic")}</Notice>}
    </FormDialog>
  );
}
