import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Input, Labelled } from "@/app/_components/controls";
import { numberAt, numberPattern } from "@/server/core/definition/number-pattern";
import { ownRules } from "@/server/core/definition/primitives";
import type { Setting } from "./parts";

/** A flow's pattern for numbers, with the first number that it would give. */
export function NumberPatternSetting({ label, help, value, onChange }: Setting<string | undefined>): ReactNode {
  const t = useTranslations("numbering");
  const locale = useLocale();
  const pattern = numberPattern.safeParse(value).data;
  return (
    <Labelled
      label={label}
      help={pattern ? t("example", { number: numberAt(pattern, new Date().toISOString(), 1) }) : help}
      problem={value && !pattern ? ownRules.numberPattern[locale] : undefined}
    >
      <Input placeholder="PO-{YYYY}-{0000}" value={value ?? ""} onChange={(text) => onChange(text || undefined)} />
    </Labelled>
  );
}
