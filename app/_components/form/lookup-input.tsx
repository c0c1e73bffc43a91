import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, use, useState } from "react";
import { trpc } from "@/app/_api/trpc";
import { useErrorText } from "@/app/_i18n/error-text";
import { labelOf } from "@/server/core/definition/data-table";
import { isRecord } from "@/server/core/definition/plain-json";
import type { Json, Values } from "@/server/core/definition/primitives";
import { keyIn, type LookupField, labelIn, shapeOfLookup } from "@/server/core/definition/table-shape";
import { useDebounced } from "../debounced";
import { Picker } from "../picker";
import { LookupContext } from "./form-rows";

interface Props {
  field: LookupField;
  /** A key, or a row that was chosen earlier. */
  value: Json | undefined;
  /** The row that the form has found for `value`. */
  row?: Json;
  /** In line items, the rest of the line. */
  line?: Values;
  /** `filled` has the values that the chosen row gives to other fields. */
  onChange: (key: Json, filled?: Values) => void;
}

const maxSearchLength = 200;

/** Searches a table as one types, and passes on the key of the row that is picked. */
export function LookupInput({ field, value, row, line, onChange }: Props): ReactNode {
  const t = useTranslations();
  const errorText = useErrorText();
  const { whereOf, remember } = use(LookupContext);
  const [text, setText] = useState("");
  // A form may have hundreds of lines, so each control waits with its first search until it is used.
  const [isUsed, setUsed] = useState(false);
  const { table } = field;
  const where = whereOf(field, line);
  const q = useDebounced(text.slice(0, maxSearchLength), 120);
  const enabled = isUsed && !field.closed && table !== "";
  const search = useQuery(
    trpc.lookup.rows.queryOptions({ table, q, where }, { enabled, placeholderData: keepPreviousData }),
  );

  const { data } = search;
  const rows = new Map(data?.rows.map((each) => [keyIn(data, each), each]));
  const shape = shapeOfLookup(field);
  const chosen = keyIn(shape, value);
  function nameOf(key: string): string {
    if (key === chosen && (isRecord(row) || isRecord(value))) return labelIn(shape, isRecord(row) ? row : value);
    const found = rows.get(key);
    return data && found ? labelOf(data, found) : key;
  }

  // While the next results load, only the earlier ones that fit the text stay, so that a quick Enter picks no other.
  const isStale = search.isPlaceholderData || q !== text.slice(0, maxSearchLength);
  const fits = (key: string): boolean => `${key} ${nameOf(key)}`.toLowerCase().includes(text.trim().toLowerCase());
  const choices = [...rows.keys()].filter((key) => !isStale || fits(key));

  function status(): string | undefined {
    if (field.closed) return t("formProblems.closedTable");
    if (search.error) return errorText(search.error);
    if (isStale || search.isFetching) return t("common.loading");
    return Object.values(where ?? {}).includes(null) ? t("form.fillOthersFirst") : undefined;
  }

  function pick([key]: string[]): void {
    const picked = key === undefined ? undefined : rows.get(key);
    if (key !== undefined && picked) remember(table, key, picked);
    const filled = Object.entries(field.fills ?? {}).map(([target, column]) => [target, picked?.[column] ?? null]);
    onChange(key ?? null, Object.fromEntries(filled));
  }

  return (
    <Picker
      single
      closesOnPick
      value={chosen ? [chosen] : []}
      choices={choices}
      labelOf={nameOf}
      placeholder={field.placeholder}
      status={status()}
      footer={data?.more && !isStale ? t("form.moreRows") : undefined}
      onFocus={() => setUsed(true)}
      onSearch={setText}
      onChange={pick}
    />
  );
}
