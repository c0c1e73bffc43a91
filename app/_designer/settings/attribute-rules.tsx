import type { ReactNode } from "react";
import { useAttributes } from "@/app/_api/attributes";
import { AttributeValueInput, isMatchable } from "@/app/_components/attribute-value-input";
import { Labelled } from "@/app/_components/controls";
import type { Attribute } from "@/server/core/definition/attribute";
import type { Flow } from "@/server/core/definition/flow";
import type { PeopleRule } from "@/server/core/definition/people-rule";
import { useVocabulary } from "../draft/vocabulary";
import type { Binding } from "./binding";
import { fieldLabels, NamesSetting, OneOfSetting } from "./names";
import { type Setting, useParts, useWording } from "./parts";
import { ChoiceSetting } from "./settings";

type Matching = Extract<PeopleRule, { type: "withAttribute" }>;

/** One of the public attributes that `fits`. A people rule cannot use a private one. */
export function AttributeSetting({
  fits,
  ...setting
}: Setting<string> & { fits: (attribute: Attribute) => boolean }): ReactNode {
  const offered = (useAttributes() ?? []).filter((attribute) => !attribute.private && fits(attribute));
  return <OneOfSetting {...setting} labels={new Map(offered.map(({ key, label }) => [key, label]))} />;
}

export function MatchingSettings({ flow, value: rule, onChange }: Binding<Matching> & { flow: Flow }): ReactNode {
  const { labels, choices, words } = useWording();
  const part = useParts()({ value: rule, onChange });
  const attribute = useAttributes()?.find(({ key }) => key === rule.attribute);
  const roles = [...(useVocabulary()?.roles ?? []), ...(rule.role ? [rule.role] : [])];
  const { value: _value, field: _field, ...unmatched } = rule;
  const [fixed, field] = [part("value", "attributeValue"), part("field")];
  const beginnings = { starter: {}, value: { value: "" }, field: { field: "" } };

  return (
    <>
      <AttributeSetting {...part("attribute")} fits={isMatchable} />
      <ChoiceSetting
        label={labels.attributeMatches}
        choices={choices.attributeMatches}
        value={rule.value !== undefined ? "value" : rule.field !== undefined ? "field" : "starter"}
        onChange={(kind) => onChange({ ...unmatched, ...beginnings[kind] })}
      />
      {fixed.value !== undefined && (
        <Labelled label={fixed.label}>
          <AttributeValueInput
            attribute={attribute}
            value={`${fixed.value}`}
            onChange={(text) =>
              onChange({ ...rule, value: attribute?.type === "yesNo" && text ? text === "true" : text })
            }
          />
        </Labelled>
      )}
      {field.value !== undefined && (
        <OneOfSetting
          label={field.label}
          value={field.value}
          labels={fieldLabels(flow)}
          onChange={(key) => onChange({ ...rule, field: key })}
        />
      )}
      <ChoiceSetting
        {...part("role")}
        choices={Object.fromEntries(roles.map((role) => [role, role]))}
        unset={words.anyRole}
      />
    </>
  );
}

export function PrivateAttributesSetting(setting: Setting<string[] | undefined>): ReactNode {
  const labels = new Map(useAttributes()?.flatMap((each) => (each.private ? [[each.key, each.label]] : [])));
  return <NamesSetting {...setting} known={[...labels.keys()]} labelOf={(key) => labels.get(key) ?? key} />;
}
