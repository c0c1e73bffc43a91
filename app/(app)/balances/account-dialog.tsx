import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useBalanceAmount } from "@/app/_components/balance-amount";
import { Dialog } from "@/app/_components/dialog";
import type { Measure } from "@/server/features/data/balances/amounts";
import type { AccountRow } from "@/server/features/data/balances/reading";
import { Movements, type NamedBalance } from "./movements";

/** An account's totals on one line. Those that most accounts lack are left out while they are zero. */
export function useAccountFacts(): (row: AccountRow, measure: Measure) => string {
  const t = useTranslations("balances");
  const amountOf = useBalanceAmount();
  return (row, measure) => {
    const fact = (name: string, amount: string): string =>
      t("fact", { name, amount: amountOf(amount, measure, { bare: true }) });
    const usual = (["granted", "reserved", "spent"] as const).map((key) => fact(t(`columns.${key}`), row[key]));
    const rare = (["carriedIn", "carriedOut", "expected"] as const).filter((key) => Number(row[key]) !== 0);
    return [...usual, ...rare.map((key) => fact(t(key), row[key]))].join(" · ");
  };
}

interface Props {
  balance: NamedBalance;
  row: AccountRow;
  onClose: () => void;
  /** What the reader may do to the account. */
  children?: ReactNode;
}

export function AccountDialog({ balance, row, onClose, children }: Props): ReactNode {
  const factsOf = useAccountFacts();
  const { account, label, period } = row;
  return (
    <Dialog
      title={[balance.title, label, period].filter(Boolean).join(" · ")}
      description={factsOf(row, balance)}
      onClose={onClose}
    >
      <div className="space-y-3">
        {children}
        <Movements balance={balance} account={account} period={period} />
      </div>
    </Dialog>
  );
}
