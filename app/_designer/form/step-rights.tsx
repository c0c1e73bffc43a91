import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { StageProps } from "../draft/stage";
import { RightSelect } from "./right-select";
import { isStep } from "./rights";

/** One column of the rights grid, for a step's own panel. */
export function StepRights({ nodeId, ...stage }: Pick<StageProps, "flow" | "update"> & { nodeId: string }): ReactNode {
  const t = useTranslations("formDesigner.rights");
  const step = stage.flow.nodes.filter(isStep).find(({ id }) => id === nodeId);
  if (!step) return null;
  return (
    <ul className="space-y-1">
      {[undefined, ...stage.flow.form].map((field) => {
        const label = field?.label ?? t("others");
        return (
          <li key={field?.key ?? ""} className="flex items-center justify-between gap-3 first:border-b first:pb-1">
            <span className="truncate">{label}</span>
            <RightSelect {...stage} step={step} field={field} label={label} />
          </li>
        );
      })}
    </ul>
  );
}
