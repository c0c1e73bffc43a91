import { useInfiniteQuery } from "@tanstack/react-query";
import { dequal } from "dequal";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Inputs, type Outputs, paged, trpc } from "@/app/_api/trpc";
import { Badge, type Tone } from "@/app/_components/badge";
import { Moment } from "@/app/_components/moment";
import { Paged } from "@/app/_components/paged";
import { Rows } from "@/app/_components/rows";
import type { TableColumn } from "@/server/core/definition/data-table";
import { useCellText } from "./table";

type Change = Outputs["table"]["previewFile"]["changes"][number] & { actorName?: string; at?: string };

const tones: Record<Change["kind"], Tone> = { added: "good", changed: "busy", retired: "warn", restored: "good" };

interface Props {
  changes: Change[];
  columns: TableColumn[];
  /** Says who made each change and when, for changes that were not made together. */
  withAuthors?: boolean;
}

/** Rows with their old and new values. A changed row shows only the cells that differ. */
export function RowChanges({ changes, columns, withAuthors }: Props): ReactNode {
  const t = useTranslations("tables");
  const textOf = useCellText(
    columns,
    changes.flatMap(({ before, after }) => [before, after]),
  );
  return (
    <Rows>
      {[...changes.entries()].map(([place, { key, kind, before, after, actorName, at }]) => (
        <li key={place} className="space-y-1 px-3 py-2 text-sm">
          <p className="flex flex-wrap items-center gap-x-2">
            <span className="min-w-0 font-medium">{key}</span>
            <Badge tone={tones[kind]}>{t(`kinds.${kind}`)}</Badge>
            {withAuthors && at && (
              <span className="ml-auto text-xs text-muted">
                {actorName} · <Moment at={at} />
              </span>
            )}
          </p>
          <dl className="flex flex-wrap gap-x-4 gap-y-0.5 text-xs">
            {columns.map((column) => {
              const [from, to] = [before?.[column.key], after?.[column.key]];
              if (dequal(from, to) || (!(before && after) && `${from ?? to}` === key)) return null;
              return (
                <div key={column.key} className="flex min-w-0 gap-1.5">
                  <dt className="shrink-0 text-muted">{column.label}</dt>
                  <dd className="min-w-0">
                    {before && after ? `${textOf(column, from)} → ${textOf(column, to)}` : textOf(column, from ?? to)}
                  </dd>
                </div>
              );
            })}
          </dl>
        </li>
      ))}
    </Rows>
  );
}

/** The logged changes of one revision, or of one row. */
export function LoggedChanges({
  filter,
}: {
  filter: Pick<Inputs["table"]["changes"], "tableId" | "revision" | "key">;
}): ReactNode {
  const query = useInfiniteQuery(trpc.table.changes.infiniteQueryOptions(filter, paged));
  const all = query.data?.pages.flatMap((page) => page.columns) ?? [];
  const columns = all.filter((column, place) => all.findIndex(({ key }) => key === column.key) === place);
  return (
    <Paged query={query} empty={null}>
      {(changes) => <RowChanges changes={changes} columns={columns} withAuthors={!filter.revision} />}
    </Paged>
  );
}
