import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Labelled } from "@/app/_components/controls";
import { columnsAt } from "@/server/core/definition/field-path";
import type { Flow } from "@/server/core/definition/flow";
import type { FormRule } from "@/server/core/definition/form-rule";
import { limits } from "@/server/core/definition/limits";
import { ConditionEditor } from "../condition/condition-editor";
import type { StageProps } from "../draft/stage";
import { type Binding, orNone, partOf } from "../settings/binding";
import { ChoiceSetting, ListSetting, TextSetting } from "../settings/settings";

/** The flow's rules across fields. */
export function RulesSetting({ flow, update }: Pick<StageProps, "flow" | "update">): ReactNode {
  const t = useTranslations("formDesigner.rules");
  const rules = partOf<Flow, "rules">({ value: flow, onChange: (changed) => update(() => changed) }, "rules");
  return (
    <ListSetting
      {...orNone(rules)}
      label={t("label")}
      help={t("help")}
      addLabel={t("add")}
      max={limits.rules}
      fresh={{ must: "", message: "" }}
    >
      {(rule) => <RuleSettings {...rule} flow={flow} />}
    </ListSetting>
  );
}

function RuleSettings({ flow, ...rule }: Binding<FormRule> & { flow: Flow }): ReactNode {
  const t = useTranslations("formDesigner.rules");
  const must = partOf(rule, "must");
  const places = flow.form.flatMap((field) => {
    const { key, label } = field;
    if (field.type === "section") return [];
    const columns = field.type === "table" ? field.columns : [];
    const cells = columns.map((column) => [
      `${key}.${column.key}`,
      t("eachLine", { table: label, column: column.label }),
    ]);
    return [[key, label], ...cells];
  });
  const { field } = rule.value;
  return (
    <>
      <ChoiceSetting
        {...partOf(rule, "field")}
        label={t("field")}
        unset={t("wholeForm")}
        choices={{ ...(field && { [field]: field }), ...Object.fromEntries(places) }}
      />
      <Labelled group label={t("must")}>
        <ConditionEditor
          flow={flow}
          columns={columnsAt(flow.form, field)}
          value={must.value || undefined}
          onChange={(source) => must.onChange(source ?? "")}
        />
      </Labelled>
      <TextSetting {...partOf(rule, "message")} label={t("message")} />
    </>
  );
}
