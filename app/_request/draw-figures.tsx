import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Outputs, trpc } from "@/app/_api/trpc";
import { useBalanceAmount } from "@/app/_components/balance-amount";
import { useDebounced } from "@/app/_components/debounced";
import type { Values } from "@/server/core/definition/primitives";

const whileTyping = { placeholderData: keepPreviousData };

/** What a form that is being filled in would draw. */
export function DraftDraws(draft: { flow: string; form: Values }): ReactNode {
  return <Figures {...useQuery(trpc.balance.preview.queryOptions(useDebounced(draft), whileTyping))} />;
}

/** What a request draws, with the edits that the reader is making. */
export function RequestDraws(request: { id: string; form?: Values }): ReactNode {
  return <Figures {...useQuery(trpc.balance.draws.queryOptions(useDebounced(request), whileTyping))} />;
}

function Figures({
  data = [],
  isPlaceholderData,
}: {
  data?: Outputs["balance"]["draws"];
  isPlaceholderData: boolean;
}): ReactNode {
  const t = useTranslations("balances.figures");
  const amountOf = useBalanceAmount();
  if (data.length === 0) return null;
  return (
    <ul
      aria-label={t("title")}
      aria-live="polite"
      className={clsx("divide-y rounded-lg border transition-opacity", isPlaceholderData && "opacity-60")}
    >
      {[...data.entries()].map(([place, draw]) => {
        const { title, account, period, amount, credit, left } = draw;
        const [before = "", after = ""] = left ? [left.before, left.after].map((each) => amountOf(each, draw)) : [];
        return (
          <li key={place} className="flex flex-wrap items-baseline justify-between gap-x-4 px-4 py-2">
            <p className="min-w-0">
              <span className="font-medium">{title}</span>
              <span className="text-muted"> · {[account, period].filter(Boolean).join(" · ")}</span>
            </p>
            <p className="tabular-nums">
              <span className="font-medium">{t(credit ? "adds" : "takes", { amount: amountOf(amount, draw) })}</span>
              {left && (
                <span className={left.exceeded ? "font-medium text-bad" : "text-muted"}>
                  {" · "}
                  {left.exceeded ? t("exceeded", { before }) : t("left", { before, after })}
                </span>
              )}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
