import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Labelled, Select } from "@/app/_components/controls";
import { ListSetting } from "@/app/_designer/settings/settings";
import { periodKinds } from "@/server/core/definition/period";
import { type ViewGroup, type ViewTotal, viewLimits } from "@/server/core/definition/view";
import { isDated, isGroupable, totalsFor, workdaysColumn } from "@/server/core/definition/view-columns";
import { ChangeDialog, ColumnSelect, columnsThat, type EditorProps } from "./parts";

export function TotalsDialog({ view, ...editor }: EditorProps): ReactNode {
  const t = useTranslations("views");
  const { columns } = editor;
  const [groupBy, setGroupBy] = useState(view.groupBy ?? []);
  const [totals, setTotals] = useState(view.totals ?? []);
  const groupable = columnsThat(columns, isGroupable);
  const numeric = columnsThat(columns, (column) => totalsFor(column, view, columns).length > 0);
  const isSpan = view.period?.until !== undefined || columns.get(view.period?.column ?? "")?.kind === "span";

  function kindsFor(name: string): ViewTotal["as"][] {
    const column = columns.get(name);
    return column ? totalsFor(column, view, columns) : ["sum"];
  }
  // In a period over spans, a plain sum would count the whole of a request in each month that it touches.
  const totalOf = (column: string): ViewTotal => ({
    column,
    as: isSpan && kindsFor(column).includes("split") ? "split" : "sum",
  });
  const groupOf = (column: string): ViewGroup =>
    groupable.some((each) => each.name === column && isDated(each)) ? { column, per: "month" } : { column };
  const unused = ["request.starter", ...groupable.map(({ name }) => name)].find((name) =>
    groupBy.every(({ column }) => column !== name),
  );

  return (
    <ChangeDialog {...editor} title={t("groupAndTotal")} changed={{ ...view, groupBy, totals }}>
      <ListSetting
        label={t("groupBy")}
        value={groupBy}
        onChange={setGroupBy}
        fresh={groupOf(unused ?? "request.state")}
        addLabel={t("addGroup")}
        max={viewLimits.groups}
      >
        {({ value, onChange }) => (
          <div className="flex gap-2">
            <ColumnSelect
              hideLabel
              label={t("groupColumn")}
              value={value.column}
              among={groupable}
              onChange={(column) => onChange(groupOf(column))}
            />
            {groupOf(value.column).per && (
              <Labelled hideLabel label={t("per")} className="flex-1">
                <Select
                  value={value.per ?? "day"}
                  options={(["day", ...periodKinds.toReversed()] as const).map((per) => ({
                    value: per,
                    label: t(`pers.${per}`),
                  }))}
                  onChange={(per) => onChange({ ...value, per: per === "day" ? undefined : per })}
                />
              </Labelled>
            )}
          </div>
        )}
      </ListSetting>
      <ListSetting
        label={t("totals")}
        help={t(numeric.length > 0 ? "totalsHint" : "nothingToTotal")}
        value={totals}
        onChange={setTotals}
        fresh={totalOf(isSpan && totals.length === 0 ? workdaysColumn : (numeric[0]?.name ?? ""))}
        addLabel={t("addTotal")}
        max={numeric.length > 0 ? viewLimits.totals : 0}
      >
        {({ value, onChange }) => (
          <div className="flex gap-2">
            <ColumnSelect
              hideLabel
              label={t("totalColumn")}
              value={value.column}
              among={numeric}
              onChange={(column) => onChange(totalOf(column))}
            />
            <Labelled hideLabel label={t("totalKind")} className="flex-1">
              <Select
                value={value.as}
                options={kindsFor(value.column).map((as) => ({ value: as, label: t(`totalKinds.${as}`) }))}
                onChange={(as) => onChange({ ...value, as })}
              />
            </Labelled>
          </div>
        )}
      </ListSetting>
    </ChangeDialog>
  );
}
