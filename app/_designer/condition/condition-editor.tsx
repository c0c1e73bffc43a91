import { Plus, Trash2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/app/_components/button";
import { Select } from "@/app/_components/controls";
import type { Flow } from "@/server/core/definition/flow";
import type { Binding } from "../settings/binding";
import { ExpressionInput, faultIn } from "./expression-input";
import { newRow, type RowContext, RowEditor } from "./row-editor";
import { type Group, rowsOf, sourceOf } from "./rows";
import { type Place, useSubjects } from "./subjects";

/** A condition as rows where it fits in them, and otherwise as text. */
export function ConditionEditor({
  value,
  onChange,
  ...place
}: Binding<string | undefined> & Place & { flow: Flow }): ReactNode {
  const t = useTranslations("condition");
  const locale = useLocale();
  const subjects = useSubjects(place.flow, place);
  const [wantsTyping, setTyping] = useState(false);
  const rows = rowsOf(value);
  const checking = { ...place, gives: "yesNo" } as const;
  const context: RowContext = { subjects, faultIn: (source) => faultIn(source, checking)?.wording[locale] };

  function type(source: string): void {
    setTyping(true);
    onChange(source || undefined);
  }

  return (
    <div className="space-y-1">
      {rows && !wantsTyping ? (
        <GroupEditor
          isTop
          context={context}
          value={rows}
          onChange={(group) => onChange(sourceOf(group) || undefined)}
        />
      ) : (
        <ExpressionInput {...checking} label={t("expression")} value={value ?? ""} onChange={type} />
      )}
      {rows && (
        <button
          type="button"
          className="text-xs text-muted underline hover:text-ink"
          onClick={() => setTyping(!wantsTyping)}
        >
          {t(wantsTyping ? "useRows" : "useExpression")}
        </button>
      )}
    </div>
  );
}

function GroupEditor({
  value: group,
  onChange,
  context,
  isTop,
}: Binding<Group> & { context: RowContext; isTop?: boolean }): ReactNode {
  const t = useTranslations("condition");
  const { join, parts } = group;
  const change = (changed: Group["parts"]): void => onChange({ join, parts: changed });
  const row = newRow(context.subjects);
  return (
    <div className="space-y-2">
      {parts.length > 1 && (
        <Select
          aria-label={t("join")}
          value={join}
          options={[
            { value: "&&", label: t("all") },
            { value: "||", label: t("any") },
          ]}
          onChange={(to) => onChange({ join: to, parts })}
        />
      )}
      {[...parts.entries()].map(([index, part]) => {
        const replace = (changed: typeof part): void => change(parts.with(index, changed));
        return (
          <div key={index} className="flex items-start gap-1">
            {"parts" in part ? (
              <div className="min-w-0 flex-1 border-l-2 border-edge pl-2">
                <GroupEditor context={context} value={part} onChange={replace} />
              </div>
            ) : (
              <RowEditor {...context} value={part} onChange={replace} />
            )}
            <IconButton
              icon={Trash2}
              label={t("remove", { number: index + 1 })}
              onClick={() => change(parts.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <div className="flex flex-wrap">
        <Button look="quiet" icon={Plus} onClick={() => change([...parts, row])}>
          {t("addRow")}
        </Button>
        {isTop && parts.length > 0 && (
          <Button
            look="quiet"
            icon={Plus}
            onClick={() => change([...parts, { join: join === "&&" ? "||" : "&&", parts: [row, row] }])}
          >
            {t("addGroup")}
          </Button>
        )}
      </div>
    </div>
  );
}
