import { useFormatter, useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Outputs } from "@/app/_api/trpc";
import { useBalanceAmount } from "@/app/_components/balance-amount";
import { Notice } from "@/app/_components/notice";
import { Row, Rows } from "@/app/_components/rows";
import { useCellProblemText } from "@/app/_components/spreadsheet/problems";
import type { Measure } from "@/server/features/data/balances/amounts";

interface Props {
  preview: Outputs["balance"]["previewGrants"];
  balance: Measure;
  /** The controls that import the file. */
  children: ReactNode;
}

/** What a file would grant, or else its bad rows. */
export function Findings({ preview, balance, children }: Props): ReactNode {
  const t = useTranslations("balances");
  const locale = useLocale();
  const format = useFormatter();
  const amountOf = useBalanceAmount();
  const cellText = useCellProblemText();
  const { count, total, grants, grantedBefore, problems, columns, skipped } = preview;
  const ignored = columns.filter(({ key, heading }) => !key && heading).map(({ heading }) => heading);

  if (problems.total > 0) {
    return (
      <>
        <Notice tone="bad">{t("import.problems", { count: problems.total })}</Notice>
        <Rows>
          {[...problems.items.entries()].map(([place, problem]) => (
            <Row
              key={place}
              title={"wording" in problem ? problem.wording[locale] : cellText(problem)}
              facts={[t("import.row", { row: `${problem.row}` }), "value" in problem && `“${problem.value}”`]}
            />
          ))}
        </Rows>
      </>
    );
  }
  return (
    <>
      <p className="font-medium">{t("import.summary", { count, total: amountOf(total, balance) })}</p>
      {grantedBefore > 0 && <Notice tone="warn">{t("import.grantedBefore", { count: grantedBefore })}</Notice>}
      {ignored.length > 0 && <p className="text-muted">{t("import.ignored", { headings: format.list(ignored) })}</p>}
      {skipped.length > 0 && (
        <p className="text-muted">{t("import.skipped", { rows: format.list(skipped.map(String)) })}</p>
      )}
      {children}
      <Rows>
        {grants.map(({ row, label, period, amount, granted }) => (
          <Row
            key={row}
            title={label}
            facts={[
              period,
              Number(granted) !== 0 &&
                t("fact", { name: t("columns.grantedSoFar"), amount: amountOf(granted, balance) }),
            ]}
          >
            <p className="pr-1 font-medium tabular-nums">{amountOf(amount, balance, { signed: true })}</p>
          </Row>
        ))}
      </Rows>
      {count > grants.length && <p className="text-muted">{t("rule.andMore", { count: count - grants.length })}</p>}
    </>
  );
}
