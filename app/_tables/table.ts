import { useNames } from "@/app/_api/names";
import type { Outputs } from "@/app/_api/trpc";
import { addressOf } from "@/app/_components/address";
import { peopleIn, useValueText, type ValueText } from "@/app/_components/form/value-text";
import type { TableColumn } from "@/server/core/definition/data-table";
import type { Values } from "@/server/core/definition/primitives";

export type Table = Outputs["table"]["get"];

export function tablePath(page: "rows" | "history" | "source" | "settings", table: string, rest = {}): string {
  return addressOf(`/tables/${page}`, { table, ...rest });
}

/** Says these rows' values in the reader's language, with people by their names. */
export function useCellText(columns: TableColumn[], rows: (Values | undefined)[]): ValueText {
  const people = new Set(rows.flatMap((row) => peopleIn(columns, row ?? {})));
  return useValueText(useNames([...people].filter((name) => name.trim() && name.length <= 200).slice(0, 2_000)));
}
