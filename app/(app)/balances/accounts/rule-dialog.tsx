import { useQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api, type Outputs, trpc } from "@/app/_api/trpc";
import { useBalanceAmount } from "@/app/_components/balance-amount";
import { Labelled } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { Loaded } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import { failureIn } from "@/server/core/definition/language/error";
import type { Rule } from "@/server/features/data/balances/balance";
import type { RuleRun } from "@/server/features/data/balances/rule";
import { PeriodInput } from "../period-input";

const mostListed = 8;

interface Props {
  balance: Outputs["balance"]["detail"];
  rule: Rule;
  onClose: () => void;
}

/** Shows what the rule would grant for a year or month, and runs it. */
export function RuleDialog({ balance, rule, onClose }: Props): ReactNode {
  const t = useTranslations("balances.rule");
  const amountOf = useBalanceAmount();
  const present = balance.rulePeriod ?? "";
  const [period, setPeriod] = useState(present);
  const input = { balance: balance.name, period };
  const preview = useQuery(trpc.balance.previewRule.queryOptions(input));
  const run = useIntent(via(api.balance.runRule), ({ grants }) => {
    toast(t("done", { count: grants.length }));
    onClose();
  });

  return (
    <FormDialog
      title={t("open")}
      description={balance.title}
      submitLabel={t("open")}
      intent={run}
      onSubmit={() => run.mutate(input)}
      onClose={onClose}
    >
      <Labelled label={t("period")}>
        <PeriodInput per={rule.every} around={present} value={period} onChange={setPeriod} />
      </Labelled>
      <Loaded query={preview}>
        {({ grants, total, grantedBefore, carryOver, failures }) => (
          <div aria-live="polite" className="space-y-2">
            <p className="font-medium">{t("grants", { count: grants.length, total: amountOf(total, balance) })}</p>
            <Few
              items={grants.map(({ account, label, amount }) => [account, `${label} · ${amountOf(amount, balance)}`])}
            />
            {grantedBefore > 0 && <p>{t("grantedBefore", { count: grantedBefore })}</p>}
            {carryOver && <p>{t("carryOver", { from: carryOver.from, total: amountOf(carryOver.total, balance) })}</p>}
            {!carryOver && rule.carryOver !== undefined && period > present && <p>{t("notYetCarried")}</p>}
            <Failures failures={failures} />
          </div>
        )}
      </Loaded>
    </FormDialog>
  );
}

/** Tells the owners whom a rule that runs by itself is passing over, or that it cannot run at all. */
export function RuleFailures({ balance }: { balance: string }): ReactNode {
  const { data, error } = useQuery(trpc.balance.previewRule.queryOptions({ balance }));
  return data ? <Failures failures={data.failures} /> : <ErrorNotice error={error} />;
}

function Failures({ failures }: Pick<RuleRun, "failures">): ReactNode {
  const t = useTranslations("balances.rule");
  const locale = useLocale();
  if (failures.length === 0) return null;
  return (
    <Notice tone="warn">
      <p>{t("failures", { count: failures.length })}</p>
      <Few
        items={failures.map(({ account, label, failure }) => [account, `${label} · ${failureIn(locale, failure)}`])}
      />
    </Notice>
  );
}

function Few({ items }: { items: [key: string, text: string][] }): ReactNode {
  const t = useTranslations("balances.rule");
  return (
    <ul className="text-xs empty:hidden">
      {items.slice(0, mostListed).map(([key, text]) => (
        <li key={key}>{text}</li>
      ))}
      {items.length > mostListed && <li>{t("andMore", { count: items.length - mostListed })}</li>}
    </ul>
  );
}
