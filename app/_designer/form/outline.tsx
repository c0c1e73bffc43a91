import clsx from "clsx";
import { CircleAlert, Plus, Split } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/app/_components/button";
import { Menu, MenuItem } from "@/app/_components/menu";
import { limits } from "@/server/core/definition/limits";
import type { StageProps } from "../draft/stage";
import { fieldsIn, pathOf, withFields } from "./field-path";
import { columnTypes, type FieldType, icons } from "./field-types";
import { Sortable } from "./sortable";

interface Props extends StageProps {
  onAdd: (type: FieldType, table: string) => void;
  /** Lists this table's columns in place of the form's fields. */
  table?: string;
}

function reveal(selected: HTMLElement | null): void {
  selected?.scrollIntoView({ block: "nearest" });
}

export function Outline({ table, ...stage }: Props): ReactNode {
  const t = useTranslations("formDesigner");
  const { flow, update, problems, showField, onAdd } = stage;
  return (
    <Sortable
      label={t(table === undefined ? "fields" : "columns")}
      items={fieldsIn(flow, table)}
      onChange={(fields) => update((old) => withFields(old, table, () => fields))}
    >
      {(field, handle) => {
        const path = pathOf(field.key, table);
        const selected = path === stage.field;
        const Icon = icons[field.type];
        return (
          <>
            <div className={clsx("flex rounded-md", selected ? "bg-accent/10 text-accent" : "hover:bg-tint")}>
              {handle}
              <button
                type="button"
                ref={selected ? reveal : undefined}
                aria-current={selected}
                className="flex min-w-0 flex-1 items-center gap-1.5 rounded-md pr-2 -outline-offset-2"
                onClick={() => showField(path)}
              >
                <Icon className={clsx(!selected && "text-muted")} />
                <span
                  className={clsx(
                    "mr-auto truncate",
                    field.type === "section" && "font-semibold",
                    "required" in field && field.required && "required-mark",
                  )}
                >
                  {field.label || field.key}
                </span>
                {field.showWhen && <Split aria-label={t("conditional")} className="size-3.5 text-muted" />}
                {problems.some((problem) => problem.field === path) && (
                  <CircleAlert aria-label={t("hasProblem")} className="text-bad" />
                )}
              </button>
            </div>
            {field.type === "table" && (
              <div className="ml-3 border-l pl-1">
                <Outline {...stage} table={field.key} />
                <Menu
                  trigger={
                    <Button
                      look="quiet"
                      icon={Plus}
                      className="text-xs"
                      disabled={field.columns.length >= limits.fields}
                    >
                      {t("addColumn")}
                    </Button>
                  }
                >
                  {columnTypes.map((type) => (
                    <MenuItem key={type} icon={icons[type]} onClick={() => onAdd(type, field.key)}>
                      {t(`types.${type}`)}
                    </MenuItem>
                  ))}
                </Menu>
              </div>
            )}
          </>
        );
      }}
    </Sortable>
  );
}
