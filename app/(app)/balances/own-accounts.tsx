import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useMe } from "@/app/_api/me";
import type { Outputs } from "@/app/_api/trpc";
import { useBalanceAmount } from "@/app/_components/balance-amount";
import { Tick } from "@/app/_components/controls";
import { Section } from "@/app/_components/screen";
import { AccountDialog, useAccountFacts } from "./account-dialog";

type Balance = Outputs["balance"]["mine"][number];

/** A card for each of the reader's own accounts, which opens its movements. */
export function OwnAccounts({ balances }: { balances: Balance[] }): ReactNode {
  const t = useTranslations("balances");
  const { username } = useMe();
  const amountOf = useBalanceAmount();
  const factsOf = useAccountFacts();
  const all = balances.flatMap((balance) => balance.accounts.map((row) => ({ balance, row })));
  const present = all.filter(({ row }) => !row.past);
  const [showsPast, setShowsPast] = useState(present.length === 0);
  const [opened, setOpened] = useState<(typeof all)[number]>();
  return (
    <Section title={t("own")}>
      <ul className="grid gap-3 sm:grid-cols-2">
        {(showsPast ? all : present).map(({ balance, row }) => (
          <li key={JSON.stringify([balance.name, row.account, row.period])}>
            <button
              type="button"
              className="size-full space-y-1 rounded-lg border p-4 text-left hover:bg-tint"
              onClick={() => setOpened({ balance, row })}
            >
              <span className="block font-medium">
                {[balance.title, row.account !== username && row.label, row.period].filter(Boolean).join(" · ")}
              </span>
              <span className="block text-muted">
                <span className="text-2xl font-semibold text-ink tabular-nums">{amountOf(row.available, balance)}</span>{" "}
                {t("available")}
              </span>
              <span className="block text-xs text-muted">{factsOf(row, balance)}</span>
            </button>
          </li>
        ))}
      </ul>
      {present.length < all.length && (
        <Tick checked={showsPast} onChange={setShowsPast}>
          {t("showPast")}
        </Tick>
      )}
      {opened && <AccountDialog {...opened} onClose={() => setOpened(undefined)} />}
    </Section>
  );
}
