import { useQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Notice } from "@/app/_components/notice";
import { Loaded } from "@/app/_components/states";
import type { Figures } from "@/server/features/requests/views/totals";
import type { ViewProps } from "./rows-table";
import { useViewWords } from "./words";

export function TotalsTable({ input, columns }: ViewProps): ReactNode {
  const t = useTranslations("views");
  const format = useFormatter();
  const words = useViewWords(columns);
  const query = useQuery(trpc.view.totals.queryOptions(input));
  const { groupBy = [], totals = [] } = input.view;

  function figures({ count, totals }: Figures): ReactNode {
    return (
      <>
        <td className="text-right">{format.number(count)}</td>
        {[...totals.entries()].map(([place, amounts]) => (
          <td key={place} className="text-right whitespace-pre">
            {amounts.map(words.amount).join("\n") || "—"}
          </td>
        ))}
      </>
    );
  }

  return (
    <Loaded query={query}>
      {({ all, groups, groupCount }) => (
        <div className="max-w-4xl">
          <table className="data-table tabular-nums max-sm:**:[th,td]:px-2">
            <thead>
              <tr>
                {groupBy.length === 0 && <td className="border-0!" />}
                {[...groupBy.entries()].map(([place, { column }]) => (
                  <th key={place}>{words.label(column)}</th>
                ))}
                {[...[t("count"), ...totals.map(words.total)].entries()].map(([place, label]) => (
                  <th key={place} className="text-right whitespace-normal!">
                    {label}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              <tr className="bg-tint font-semibold">
                <td colSpan={Math.max(1, groupBy.length)}>{t("all")}</td>
                {figures(all)}
              </tr>
              {[...groups.entries()].map(([row, group]) => (
                <tr key={row}>
                  {[...groupBy.entries()].map(([place, { column }]) => (
                    <td key={place}>{words.key(column, group.keys[place])}</td>
                  ))}
                  {figures(group)}
                </tr>
              ))}
            </tbody>
          </table>
          {groupCount > groups.length && (
            <div className="p-3">
              <Notice>{t("moreGroups", { shown: groups.length, count: groupCount })}</Notice>
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}
