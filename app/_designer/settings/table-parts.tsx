import type { ReactNode } from "react";
import type { Pair } from "@/app/_components/pairs-input";
import type { TableColumn } from "@/server/core/definition/data-table";
import type { Flow } from "@/server/core/definition/flow";
import type { TableRule } from "@/server/core/definition/table-rule";
import type { Place } from "../condition/subjects";
import { useTables } from "../draft/tables";
import type { Binding } from "./binding";
import { SourceSetting, useLines } from "./inputs";
import { OneOfSetting } from "./names";
import { type Setting, useParts, useWording } from "./parts";
import { ListSetting } from "./settings";

export function TableSetting(setting: Setting<string>): ReactNode {
  const tables = useTables() ?? [];
  return <OneOfSetting {...setting} labels={new Map(tables.map(({ name, title }) => [name, title]))} />;
}

export function useColumns(table: string): TableColumn[] {
  return useTables()?.find(({ name }) => name === table)?.columns ?? [];
}

export function labelsOf(parts: readonly { key: string; label: string }[]): Map<string, string> {
  return new Map(parts.map(({ key, label }) => [key, label]));
}

interface PairsProps extends Setting<Record<string, string> | undefined> {
  addLabel: string;
  /** The names that a new line may begin with. It takes the first that is free. */
  names: string[];
  max?: number;
  children: (line: Binding<Pair>) => ReactNode;
}

/** An optional record as a list of lines. */
export function PairsSetting({ value = {}, onChange, names, max, children, ...list }: PairsProps): ReactNode {
  const lines = useLines({ value, onChange: (named) => onChange(Object.keys(named).length > 0 ? named : undefined) });
  const fresh: Pair = [names.find((name) => !(name in value)) ?? "", ""];
  return (
    <ListSetting {...list} {...lines} fresh={fresh} max={max}>
      {children}
    </ListSetting>
  );
}

interface MatchProps extends Omit<PairsProps, "names" | "children"> {
  flow: Flow;
  place: Place;
  tableColumns: TableColumn[];
}

/** Columns of a table, each with the value of the request that it is compared with. */
export function MatchSetting({ flow, place, tableColumns, ...setting }: MatchProps): ReactNode {
  const { labels } = useWording();
  return (
    <PairsSetting {...setting} names={tableColumns.map(({ key }) => key)}>
      {({ value: [column, source], onChange }) => (
        <SourceSetting
          flow={flow}
          place={place}
          label={labels.inputValue}
          value={source}
          onChange={(changed) => onChange([column, changed])}
        >
          <OneOfSetting
            label={labels.column}
            labels={labelsOf(tableColumns)}
            value={column}
            onChange={(changed) => onChange([changed, source])}
          />
        </SourceSetting>
      )}
    </PairsSetting>
  );
}

const inFlow = { inFlow: true };

/** The settings of an approval matrix. */
export function TableRuleSettings({ flow, ...rule }: Binding<TableRule> & { flow: Flow }): ReactNode {
  const { words } = useWording();
  const part = useParts()(rule);
  const columns = useColumns(rule.value.table);
  const ofType = (...types: TableColumn["type"][]): TableColumn[] => columns.filter(({ type }) => types.includes(type));
  return (
    <>
      <TableSetting {...part("table", "dataTable")} />
      <OneOfSetting {...part("people")} labels={labelsOf(ofType("person", "text"))} />
      <MatchSetting {...part("match")} flow={flow} place={inFlow} tableColumns={columns} addLabel={words.addMatch} />
      <MatchSetting
        {...part("covers")}
        flow={flow}
        place={inFlow}
        tableColumns={ofType("money", "number")}
        addLabel={words.addLimit}
        max={1}
      />
    </>
  );
}
