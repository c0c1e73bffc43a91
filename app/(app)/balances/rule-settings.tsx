import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Labelled } from "@/app/_components/controls";
import { AmountInput } from "@/app/_components/form/amount-input";
import { type Binding, partOf } from "@/app/_designer/settings/binding";
import {
  ChoiceSetting,
  FlagSetting,
  NumberSetting,
  OptionalSetting,
  TextSetting,
} from "@/app/_designer/settings/settings";
import type { Rule } from "@/server/features/data/balances/balance";

export function RuleSettings({
  value,
  onChange,
  hasPeriods,
}: Binding<Rule | null> & { hasPeriods: boolean }): ReactNode {
  const t = useTranslations("balances.settings");
  const { data: attributes = [] } = useQuery(
    trpc.directory.attributes.queryOptions(undefined, { enabled: value !== null }),
  );
  const keys = attributes.map(({ key }) => key).join(", ");
  return (
    <OptionalSetting<Rule>
      label={t("rule")}
      value={value ?? undefined}
      onChange={(rule) => onChange(rule ?? null)}
      fresh={{ every: "year", amount: "" }}
    >
      {(rule) => (
        <>
          <ChoiceSetting
            {...partOf(rule, "every")}
            label={t("every")}
            choices={{ year: t("year"), month: t("month") }}
          />
          <TextSetting
            {...partOf(rule, "amount")}
            label={t("amount")}
            help={[t("amountHelp"), keys && t("attributes", { keys })].join(" ")}
          />
          <TextSetting {...partOf(rule, "when")} optional label={t("when")} help={t("whenHelp")} />
          {(hasPeriods || rule.value.carryOver !== undefined) && (
            <Labelled label={t("carryOver")}>
              <AmountInput
                placeholder={t("noCarryOver")}
                value={rule.value.carryOver ?? ""}
                onChange={(cap) => partOf(rule, "carryOver").onChange(cap || undefined)}
              />
            </Labelled>
          )}
          <FlagSetting {...partOf(rule, "scheduled")} label={t("scheduled")} />
          {rule.value.scheduled && (
            <NumberSetting {...partOf(rule, "daysAhead")} optional label={t("daysAhead")} help={t("daysAheadHelp")} />
          )}
        </>
      )}
    </OptionalSetting>
  );
}
