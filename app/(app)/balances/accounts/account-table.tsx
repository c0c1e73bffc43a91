import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Plus, Wallet } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { type Outputs, paged, trpc } from "@/app/_api/trpc";
import { useBalanceAmount } from "@/app/_components/balance-amount";
import { Button } from "@/app/_components/button";
import { Input } from "@/app/_components/controls";
import { useDebounced } from "@/app/_components/debounced";
import { itemsOf, Paged } from "@/app/_components/paged";
import { Empty } from "@/app/_components/states";
import type { Summary } from "@/server/features/data/balances/amounts";
import type { AccountRow } from "@/server/features/data/balances/reading";
import { AccountDialog } from "../account-dialog";
import { GrantDialog } from "./grant-dialog";

const totals = ["granted", "reserved", "spent", "available"] as const;
const keyOf = ({ account, period }: AccountRow): string => JSON.stringify([account, period]);
/** A phone has room for what is available, and shows the rest when an account is opened. */
const styleOf = (total: keyof Summary): string =>
  clsx("text-right whitespace-nowrap", total !== "available" && "max-sm:hidden");

export function AccountTable({
  balance,
  period,
}: {
  balance: Outputs["balance"]["detail"];
  period?: string;
}): ReactNode {
  const t = useTranslations("balances");
  const amountOf = useBalanceAmount();
  const [sought, setSought] = useState("");
  const [opened, setOpened] = useState<{ key: string; granting?: boolean }>();
  const input = { balance: balance.name, period, q: useDebounced(sought) };
  const query = useInfiniteQuery(
    trpc.balance.accounts.infiniteQueryOptions(input, { ...paged, placeholderData: keepPreviousData }),
  );
  const [first] = query.data?.pages ?? [];
  const row = itemsOf(query).find((each) => keyOf(each) === opened?.key);
  const cells = (summary: Summary): ReactNode =>
    totals.map((total) => (
      <td key={total} className={clsx(styleOf(total), summary[total].startsWith("-") && "text-bad")}>
        {amountOf(summary[total], balance, { bare: total !== "available" })}
      </td>
    ));

  return (
    <div className="space-y-3">
      <Input type="search" aria-label={t("search")} placeholder={t("search")} value={sought} onChange={setSought} />
      <Paged
        query={query}
        empty={<Empty icon={Wallet} title={t("noAccounts")} hint={sought ? undefined : t("noAccountsHint")} />}
      >
        {(rows) => (
          <div className="overflow-x-auto rounded-lg border">
            <table className="data-table tabular-nums">
              <thead>
                <tr>
                  <th>{t("columns.account")}</th>
                  {totals.map((total) => (
                    <th key={total} className={styleOf(total)}>
                      {t(`columns.${total}`)}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {first && first.total > 1 && (
                  <tr className="bg-tint font-medium">
                    <td>{t("sum", { count: first.total })}</td>
                    {cells(first.sum)}
                  </tr>
                )}
                {rows.map((each) => (
                  <tr key={keyOf(each)} className="relative hover:bg-tint">
                    <td className="w-full">
                      <button
                        type="button"
                        className="text-left font-medium after:absolute after:inset-0"
                        onClick={() => setOpened({ key: keyOf(each) })}
                      >
                        {each.label}
                      </button>{" "}
                      <span className="text-xs text-muted">
                        {[each.account !== each.label && each.account, period === undefined && each.period]
                          .filter(Boolean)
                          .join(" · ")}
                      </span>
                    </td>
                    {cells(each)}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
      </Paged>
      {row && !opened?.granting && (
        <AccountDialog balance={balance} row={row} onClose={() => setOpened(undefined)}>
          <Button icon={Plus} onClick={() => setOpened({ key: keyOf(row), granting: true })}>
            {t("grant.open")}
          </Button>
        </AccountDialog>
      )}
      {row && opened?.granting && (
        <GrantDialog
          balance={balance}
          account={row.account}
          period={row.period}
          onClose={() => setOpened({ key: keyOf(row) })}
        />
      )}
    </div>
  );
}
