import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { via } from "@/app/_api/intent";
import { useMe } from "@/app/_api/me";
import { api, type Inputs, type Outputs, trpc } from "@/app/_api/trpc";
import { Input, Labelled, Select, Tick } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { useDraft } from "@/app/_components/draft";
import { AmountInput } from "@/app/_components/form/amount-input";
import { AudienceInput } from "@/app/_designer/settings/audience-input";
import type { Binding } from "@/app/_designer/settings/binding";
import { NamesSetting } from "@/app/_designer/settings/names";
import { periodKinds } from "@/server/core/definition/period";
import { useFlowTitles } from "../stand-ins/flow-titles";
import { RuleSettings } from "./rule-settings";

type Balance = Outputs["balance"]["save"];

interface Props {
  /** Absent for a new one. */
  balance?: Balance;
  onSaved?: (name: string) => void;
  onClose: () => void;
}

export function SettingsDialog({ balance, onSaved, onClose }: Props): ReactNode {
  const t = useTranslations("balances");
  const { username } = useMe();
  const flowTitles = useFlowTitles();
  const [draft, bind] = useDraft(
    settingsOf(balance ?? { owners: { users: [username] }, accounts: "person", per: "year" }),
  );
  const [isMoney, setMoney] = useState(draft.currency !== "");
  const save = useEdit(
    balance && inputOf(settingsOf(balance), !!balance.currency),
    via(api.balance.save),
    ({ name }) => {
      onClose();
      onSaved?.(name);
    },
  );
  const overdraft = bind("overdraft");
  const flows = (key: "flows" | "creditFlows"): ReactNode => (
    <NamesSetting
      label={t(`settings.${key}`)}
      help={key === "flows" ? t("settings.flowsHelp") : undefined}
      known={flowTitles.names}
      labelOf={flowTitles.titleOf}
      value={draft[key]}
      onChange={(names = []) => bind(key).onChange(names)}
    />
  );

  return (
    <FormDialog
      title={balance ? t("settings.open") : t("add")}
      intent={save}
      onSubmit={() => save.mutate({ ...inputOf(draft, isMoney), isNew: !balance })}
      onClose={onClose}
    >
      <Labelled label={t("settings.title")} required>
        <Input required {...bind("title")} />
      </Labelled>
      <Labelled label={t("settings.name")} help={t("settings.nameHelp")} required>
        <Input required disabled={!!balance} {...bind("name")} />
      </Labelled>
      <div className="grid gap-4 sm:grid-cols-2">
        <Labelled label={t("settings.measure")}>
          <Select
            value={isMoney ? "inMoney" : "inUnits"}
            options={(["inUnits", "inMoney"] as const).map((value) => ({ value, label: t(`settings.${value}`) }))}
            onChange={(measure) => setMoney(measure === "inMoney")}
          />
        </Labelled>
        <Labelled label={t(isMoney ? "settings.currency" : "settings.unit")} required>
          <Input required {...bind(isMoney ? "currency" : "unit")} />
        </Labelled>
        <Labelled label={t("settings.accounts")}>
          <Select
            {...bind("accounts")}
            options={(["person", "department", "text", ""] as const).map((value) => ({
              value,
              label: t(`settings.${value || "any"}`),
            }))}
          />
        </Labelled>
        <Labelled label={t("settings.per")}>
          <Select
            {...bind("per")}
            options={([...periodKinds, ""] as const).map((value) => ({
              value,
              label: t(`draws.${value || "notByDate"}`),
            }))}
          />
        </Labelled>
      </div>
      {draft.accounts === "text" && <TableSelect {...bind("table")} />}
      <Tick checked={overdraft.value !== false} onChange={overdraft.onChange}>
        {t("settings.overdraft")}
      </Tick>
      {overdraft.value !== false && (
        <Labelled label={t("settings.overdraftLimit")} className="ml-2 border-l pl-4">
          <AmountInput
            placeholder={t("settings.noLimit")}
            value={overdraft.value === true ? "" : overdraft.value}
            onChange={(limit) => overdraft.onChange(limit || true)}
          />
        </Labelled>
      )}
      {takesRule(draft) && <RuleSettings {...bind("rule")} hasPeriods={draft.per !== ""} />}
      {flows("flows")}
      {flows("creditFlows")}
      <Labelled group label={t("settings.owners")} help={t("settings.ownersHelp")}>
        <AudienceInput {...bind("owners")} />
      </Labelled>
    </FormDialog>
  );
}

function TableSelect(binding: Binding<string>): ReactNode {
  const t = useTranslations("balances.settings");
  const { data = [] } = useQuery(trpc.table.list.queryOptions());
  const titles = new Map([
    [binding.value, binding.value],
    ["", t("noTable")],
    ...data.map(({ name, title }) => [name, title] as const),
  ]);
  return (
    <Labelled label={t("table")}>
      <Select {...binding} options={[...titles].map(([value, label]) => ({ value, label }))} />
    </Labelled>
  );
}

/** A balance's settings as the controls hold them, with "" for what is not set. */
type Settings = {
  [Key in Exclude<keyof Balance, "rule">]: Exclude<Balance[Key], null> | (null extends Balance[Key] ? "" : never);
} & Pick<Balance, "rule">;

function settingsOf(balance: Partial<Balance> & Pick<Balance, "owners">): Settings {
  const { name = "", title = "", owners, overdraft = false, flows = [], creditFlows = [], rule = null } = balance;
  const [unit, currency] = [balance.unit ?? "", balance.currency ?? ""];
  return {
    name,
    title,
    unit,
    currency,
    accounts: balance.accounts ?? "",
    table: balance.table ?? "",
    per: balance.per ?? "",
    owners,
    overdraft,
    flows,
    creditFlows,
    rule,
  };
}

function inputOf(
  { unit, currency, accounts, table, per, rule, ...same }: Settings,
  isMoney: boolean,
): Inputs["balance"]["save"] {
  const measure = isMoney ? { currency: currency.trim().toUpperCase() } : { unit };
  return {
    ...same,
    ...measure,
    accounts: accounts || null,
    table: (accounts === "text" && table) || null,
    per: per || null,
    rule: takesRule({ accounts }) ? rule : null,
  };
}

function takesRule({ accounts }: Pick<Settings, "accounts">): boolean {
  return accounts === "person" || accounts === "";
}
