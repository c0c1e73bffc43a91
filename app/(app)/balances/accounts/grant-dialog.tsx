import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api, type Outputs } from "@/app/_api/trpc";
import { useBalanceAmount } from "@/app/_components/balance-amount";
import { Input, Labelled } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { useDraft } from "@/app/_components/draft";
import { AmountInput } from "@/app/_components/form/amount-input";
import { toast } from "@/app/_components/toasts";
import { PeriodInput } from "../period-input";
import { AccountInput } from "./account-input";

interface Props {
  balance: Outputs["balance"]["detail"];
  account?: string;
  period?: string;
  onClose: () => void;
}

export function GrantDialog({ balance, account = "", period = balance.presentPeriod, onClose }: Props): ReactNode {
  const t = useTranslations("balances");
  const amountOf = useBalanceAmount();
  const [draft, bind] = useDraft({ account, period, amount: "", reason: "" });
  const grant = useIntent(via(api.balance.grant), ({ available }) => {
    toast(t("grant.done", { amount: amountOf(available, balance) }));
    onClose();
  });
  const { name, per, presentPeriod, unit, currency } = balance;

  return (
    <FormDialog
      title={t("grant.open")}
      description={balance.title}
      submitLabel={t("grant.open")}
      intent={grant}
      onSubmit={() => grant.mutate({ balance: name, ...draft })}
      onClose={onClose}
    >
      <Labelled label={t("columns.account")} required>
        <AccountInput balance={balance} {...bind("account")} />
      </Labelled>
      <Labelled label={t("columns.period")}>
        <PeriodInput per={per} around={presentPeriod} {...bind("period")} />
      </Labelled>
      <Labelled label={t("columns.amount")} help={t("grant.amountHelp")} required>
        <AmountInput currency={currency ?? undefined} placeholder={unit ?? undefined} {...bind("amount")} />
      </Labelled>
      <Labelled label={t("grant.reason")} required>
        <Input required {...bind("reason")} />
      </Labelled>
    </FormDialog>
  );
}
