import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { Fragment, type ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { useAddress } from "@/app/_components/address";
import { Link } from "@/app/_components/link";
import { ScreenHeader } from "@/app/_components/screen";
import { Loaded } from "@/app/_components/states";
import { type Table, tablePath } from "@/app/_tables/table";

interface Props {
  tab: "rows" | "retired" | "history" | "source" | "settings";
  actions?: (table: Table) => ReactNode;
  children: (table: Table) => ReactNode;
}

/** The frame of a page about the table that the address names. Its owners get a tab for each such page. */
export function TableScreen({ tab, actions, children }: Props): ReactNode {
  const t = useTranslations("tables");
  const [{ table: name = "-" }] = useAddress<"table">();
  const query = useQuery(trpc.table.get.queryOptions({ name }));
  const tabs = {
    rows: tablePath("rows", name),
    retired: tablePath("rows", name, { retired: "1" }),
    history: tablePath("history", name),
    source: tablePath("source", name),
    settings: tablePath("settings", name),
  };
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <ScreenHeader title={query.data?.title ?? t("title")} actions={query.data && actions?.(query.data)} />
      <Loaded query={query}>
        {(table) => (
          <Fragment key={table.id}>
            {table.isOwner && (
              <nav aria-label={table.title} className="flex shrink-0 gap-5 border-b px-4">
                {(Object.keys(tabs) as Props["tab"][]).map((each) => (
                  <Link
                    key={each}
                    href={tabs[each]}
                    aria-current={each === tab ? "page" : undefined}
                    className="-mb-px flex h-9 items-center border-b-2 border-transparent font-medium text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
                  >
                    {t(`tabs.${each}`)}
                  </Link>
                ))}
              </nav>
            )}
            {children(table)}
          </Fragment>
        )}
      </Loaded>
    </div>
  );
}

/** One column that scrolls under the tabs. */
export function TableBody({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="relative flex-1 overflow-y-auto">
      <div className="mx-auto max-w-4xl space-y-6 p-4 sm:p-6">{children}</div>
    </div>
  );
}
