"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { useMe } from "@/app/_api/me";
import { queryClient, trpc } from "@/app/_api/trpc";
import { Notice } from "@/app/_components/notice";
import { Loaded } from "@/app/_components/states";
import type { Table } from "@/app/_tables/table";
import { TableBody, TableScreen } from "../table-screen";
import { LastRefresh } from "./last-refresh";
import { SourceForm } from "./source-form";

export default function TableSourcePage(): ReactNode {
  return <TableScreen tab="source">{(table) => <Source table={table} />}</TableScreen>;
}

function Source({ table }: { table: Table }): ReactNode {
  const t = useTranslations("tableSource");
  const { access } = useMe();
  const query = useQuery(
    trpc.table.source.queryOptions(
      { table: table.name },
      { refetchInterval: ({ state }) => (state.data?.next === "now" ? 1_000 : false) },
    ),
  );
  const refreshedAt = query.data?.last?.at;
  useEffect(() => {
    if (refreshedAt) void queryClient.invalidateQueries(trpc.table.rows.pathFilter());
  }, [refreshedAt]);

  return (
    <Loaded query={query}>
      {(view) => (
        <TableBody>
          {view.source?.refresh && <LastRefresh table={table} view={view} />}
          {access === "designer" || access === "administrator" ? (
            <SourceForm table={table} saved={view.source} />
          ) : (
            <Notice>{view.source ? t("connected", { name: view.source.connection }) : t("designersOnly")}</Notice>
          )}
        </TableBody>
      )}
    </Loaded>
  );
}
