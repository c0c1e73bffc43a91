import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useAttributes } from "@/app/_api/attributes";
import { type Field, signatureOf } from "@/server/core/definition/field";
import type { Binding } from "../settings/binding";
import { ChoiceSetting } from "../settings/settings";

const textual: Field["type"][] = ["text", "longText", "choice", "lookup"];

/** Takes a field's default from the starter or the request. It offers only what holds the field's kind of value. */
export function DefaultFromSetting({
  field,
  value,
  onChange,
}: Binding<string | undefined> & { field: Field }): ReactNode {
  const t = useTranslations();
  const fact = (
    name: "starter" | "manager" | "department" | "startedOn",
    type: "person" | "department" | "date",
  ): Field => ({
    key: name,
    label: t(`condition.subjects.${name}`),
    type,
  });
  const sources: [string, Field][] = [
    ["starter.username", fact("starter", "person")],
    ["starter.manager", fact("manager", "person")],
    ["starter.department", fact("department", "department")],
    ["request.startedOn", fact("startedOn", "date")],
    ...(useAttributes() ?? [])
      .filter((attribute) => !attribute.private)
      .map((attribute): [string, Field] => [
        `starter.attributes.${attribute.key}`,
        { ...attribute, label: t("condition.subjects.attribute", { label: attribute.label }) },
      ]),
  ];
  const fits = (source: Field): boolean =>
    signatureOf(source) === signatureOf(field) || [source, field].every(({ type }) => textual.includes(type));
  // An expression that was written by hand stays on offer.
  const choices = new Map(value ? [[value, value]] : []);
  for (const [expression, source] of sources) if (fits(source)) choices.set(expression, source.label);
  if (choices.size === 0) return null;

  return (
    <ChoiceSetting
      label={t("formDesigner.settings.defaultFrom")}
      unset={t("formDesigner.settings.noDefaultFrom")}
      choices={Object.fromEntries(choices)}
      {...{ value, onChange }}
    />
  );
}
