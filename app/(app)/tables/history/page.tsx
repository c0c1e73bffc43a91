"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { useMessages } from "next-intl";
import type { ReactNode } from "react";
import { paged, trpc } from "@/app/_api/trpc";
import { Moment } from "@/app/_components/moment";
import { Paged } from "@/app/_components/paged";
import { Rows } from "@/app/_components/rows";
import { knows } from "@/app/_i18n/knows";
import { TableLogEntry } from "@/app/_tables/log-entry";
import { TableBody, TableScreen } from "../table-screen";

export default function TableHistoryPage(): ReactNode {
  return <TableScreen tab="history">{({ name }) => <History table={name} />}</TableScreen>;
}

function History({ table }: { table: string }): ReactNode {
  const actions = useMessages().audit.actions.table;
  const query = useInfiniteQuery(trpc.table.history.infiniteQueryOptions({ table }, paged));
  return (
    <TableBody>
      <Paged query={query} empty={null}>
        {(entries) => (
          <Rows>
            {entries.map(({ id, action, actorName, at, details }) => {
              const name = action.replace(/^table\./, "");
              return (
                <li key={id} className="space-y-0.5 px-3 py-2">
                  <p className="flex items-baseline gap-3">
                    <span className="min-w-0 flex-1 font-medium">{knows(actions, name) ? actions[name] : action}</span>
                    <Moment at={at} className="shrink-0 text-xs text-muted" />
                  </p>
                  <p className="text-xs text-muted">{actorName}</p>
                  <TableLogEntry details={details} />
                </li>
              );
            })}
          </Rows>
        )}
      </Paged>
    </TableBody>
  );
}
