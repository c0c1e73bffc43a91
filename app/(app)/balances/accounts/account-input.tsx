import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type Outputs, trpc } from "@/app/_api/trpc";
import { Input } from "@/app/_components/controls";
import { useDebounced } from "@/app/_components/debounced";
import { DepartmentPicker, PeoplePicker } from "@/app/_components/directory-pickers";
import { listed } from "@/app/_components/draft";
import { Picker, type PickerValueProps } from "@/app/_components/picker";
import { useErrorText } from "@/app/_i18n/error-text";
import { labelOf } from "@/server/core/definition/data-table";
import { keyIn } from "@/server/core/definition/table-shape";

interface Props {
  balance: Pick<Outputs["balance"]["detail"], "accounts" | "table">;
  value: string;
  onChange: (account: string) => void;
}

/** A person, a department, a table's row or any name, according to the balance. */
export function AccountInput({ balance: { accounts, table }, value, onChange }: Props): ReactNode {
  const picking = {
    single: true,
    required: true,
    value: listed(value),
    onChange: ([one = ""]: string[]) => onChange(one),
  };
  if (table !== null) return <RowPicker table={table} {...picking} />;
  if (accounts === "person") return <PeoplePicker {...picking} />;
  return accounts === "department" ? (
    <DepartmentPicker {...picking} />
  ) : (
    <Input required value={value} onChange={onChange} />
  );
}

function RowPicker({ table, ...picking }: PickerValueProps & { table: string }): ReactNode {
  const textOf = useErrorText();
  const [text, setText] = useState("");
  const q = useDebounced(text.slice(0, 200), 120);
  const { data, error } = useQuery(trpc.lookup.rows.queryOptions({ table, q }, { placeholderData: keepPreviousData }));
  const labels = new Map(data?.rows.map((row) => [keyIn(data, row), labelOf(data, row)]));
  return (
    <Picker
      {...picking}
      choices={[...labels.keys()]}
      labelOf={(key) => labels.get(key) ?? key}
      status={error ? textOf(error) : undefined}
      onSearch={setText}
    />
  );
}
