import { dequal } from "dequal";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import type { TableColumn, TableDefinition } from "@/server/core/definition/data-table";
import type { Audience } from "@/server/core/definition/people-rule";
import type { Values } from "@/server/core/definition/primitives";
import { LoggedChanges } from "./row-changes";

type Settings = { [Name in keyof TableDefinition]?: TableDefinition[Name] | null };

/** The `details` of an audit entry about a table. */
interface Details extends Partial<Counts> {
  tableId: string;
  /** Present if rows changed. */
  revision?: string;
  before?: Settings;
  after?: Settings;
}

const kinds = ["added", "changed", "retired", "restored", "unchanged"] as const;

type Counts = Record<(typeof kinds)[number], number>;

/** Such as "2 added · 1 changed". */
export function useCountsText(): (counts: Partial<Counts>) => string {
  const t = useTranslations("tables.counts");
  return (counts) => kinds.flatMap((kind) => (counts[kind] ? t(kind, { count: counts[kind] }) : [])).join(" · ");
}

/** What an entry of the audit log did to a table's settings and rows. */
export function TableLogEntry({ details }: { details: Values }): ReactNode {
  const { tableId, revision, before, after, ...counts } = details as unknown as Details;
  const [isOpen, setOpen] = useState(false);
  const countsText = useCountsText();
  const lines = useSettingLines();
  return (
    <div className="text-xs">
      {after && lines(before, after).map((line) => <p key={line}>{line}</p>)}
      {revision && (
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary className="w-fit py-1">{countsText(counts)}</summary>
          {isOpen && <LoggedChanges filter={{ tableId, revision }} />}
        </details>
      )}
    </div>
  );
}

function useSettingLines(): (before: Settings | undefined, after: Settings) => string[] {
  const t = useTranslations("tables");
  const types = useTranslations("formDesigner.types");
  const described = (column: TableColumn): string => `${column.label} (${types(column.type)})`;

  function textOf(name: keyof Settings, value: string | Audience | null | undefined): string {
    if (typeof value === "string") return value;
    if (!value) return name === "readers" ? t("settings.everyone") : "—";
    return Object.values(value).flat().join(", ") || "—";
  }

  function columnLines(before: TableColumn[], after: TableColumn[]): string[] {
    const lines = after.flatMap((column) => {
      const old = before.find(({ key }) => key === column.key);
      if (!old) return t("log.columnAdded", { column: described(column) });
      if (dequal(old, column)) return [];
      const [from, to] = [described(old), described(column)];
      return from === to ? t("log.columnSettings", { column: to }) : t("log.columnChanged", { from, to });
    });
    const removed = before.filter((old) => !after.some(({ key }) => key === old.key));
    lines.push(...removed.map((column) => t("log.columnRemoved", { column: described(column) })));
    return lines.length > 0 ? lines : [t("log.columnsMoved")];
  }

  return (before, after) => [
    ...(["title", "key", "label", "owners", "readers"] as const)
      .filter((name) => name in after)
      .map((name) => {
        const value = [...(before ? [before[name]] : []), after[name]].map((each) => textOf(name, each)).join(" → ");
        return t("log.setting", { name: t(`settings.${name}`), value });
      }),
    ...(after.columns && before?.columns ? columnLines(before.columns, after.columns) : []),
    ...(after.columns && !before
      ? [t("log.setting", { name: t("settings.columns"), value: after.columns.map(described).join(", ") })]
      : []),
  ];
}
