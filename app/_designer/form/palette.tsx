import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type FieldType, fieldTypes, icons } from "./field-types";

export function Palette({ full, onAdd }: { full: boolean; onAdd: (type: FieldType) => void }): ReactNode {
  const t = useTranslations("formDesigner");
  return (
    <fieldset disabled={full} className="grid grid-cols-2 gap-1">
      <legend className="mb-1.5 text-xs font-medium text-muted">{t("add")}</legend>
      {fieldTypes.map((type) => {
        const Icon = icons[type];
        return (
          <button
            key={type}
            type="button"
            aria-label={t("addField", { type: t(`types.${type}`) })}
            className="flex h-7 items-center gap-1.5 rounded-md border px-1.5 text-xs hover:border-accent hover:text-accent disabled:opacity-50"
            onClick={() => onAdd(type)}
          >
            <Icon className="size-3.5 text-muted" />
            <span className="truncate">{t(`types.${type}`)}</span>
          </button>
        );
      })}
    </fieldset>
  );
}
