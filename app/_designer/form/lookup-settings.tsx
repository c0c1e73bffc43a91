import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { canFill } from "@/server/core/definition/checking/tables";
import type { Column } from "@/server/core/definition/field";
import type { Flow } from "@/server/core/definition/flow";
import type { LookupField } from "@/server/core/definition/table-shape";
import { type Binding, partOf } from "../settings/binding";
import { OneOfSetting } from "../settings/names";
import { useWording } from "../settings/parts";
import { labelsOf, MatchSetting, PairsSetting, TableSetting, useColumns } from "../settings/table-parts";

interface Props extends Binding<LookupField> {
  /** The rest of the form and, for a column, the rest of its line. */
  flow: Flow;
  columns?: Column[];
}

/** The table of a lookup field, what narrows its rows, and the fields that a chosen row fills. */
export function LookupSettings({ flow, columns, ...field }: Props): ReactNode {
  const t = useTranslations("formDesigner.settings");
  const { words } = useWording();
  const tableColumns = useColumns(field.value.table);
  const targets = (columns ?? flow.form).filter((target) => tableColumns.some((column) => canFill(target, column)));
  const sourcesFor = (key: string): Column[] =>
    tableColumns.filter((column) => targets.some((target) => target.key === key && canFill(target, column)));

  return (
    <>
      <TableSetting label={t("table")} {...partOf(field, "table")} />
      <MatchSetting
        label={t("match")}
        help={t("matchHelp")}
        addLabel={words.addMatch}
        {...{ flow, tableColumns }}
        place={{ columns }}
        {...partOf(field, "match")}
      />
      <PairsSetting
        label={t("fills")}
        addLabel={t("addFill")}
        names={targets.map(({ key }) => key)}
        {...partOf(field, "fills")}
      >
        {({ value: [target, column], onChange }) => (
          <div className="grid grid-cols-2 gap-2">
            <OneOfSetting
              label={t("fillTarget")}
              labels={labelsOf(targets)}
              value={target}
              onChange={(key) => onChange([key, column])}
            />
            <OneOfSetting
              label={t("fillSource")}
              labels={labelsOf(sourcesFor(target))}
              value={column}
              onChange={(key) => onChange([target, key])}
            />
          </div>
        )}
      </PairsSetting>
    </>
  );
}
