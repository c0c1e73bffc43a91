import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { shapeOf } from "@/server/core/definition/shape";
import { postOrder } from "@/server/core/definition/walk";
import { useTitles } from "../canvas/words";
import type { StageProps } from "../draft/stage";
import { RightSelect } from "./right-select";
import { isStep } from "./rights";

export function RightsGrid({ flow, update, showNode }: StageProps): ReactNode {
  const t = useTranslations("formDesigner.rights");
  const titleOf = useTitles();
  const { start, next } = shapeOf(flow);
  // Sort the steps in the order in which a request reaches them. Unreachable ones come last.
  const backwards = postOrder(start === undefined ? [] : [start], (id) => next(id).toReversed());
  const steps = flow.nodes
    .filter(isStep)
    .sort((left, right) => backwards.indexOf(right.id) - backwards.indexOf(left.id));

  return (
    <div className="flex min-h-0 flex-1 flex-col items-start gap-3 p-4">
      <p className="text-muted">{t("help")}</p>
      <div className="max-w-full overflow-auto rounded-lg border">
        <table className="border-separate border-spacing-0 text-left">
          <thead className="sticky top-0 z-1 bg-surface">
            <tr className="*:border-b">
              <td className="sticky left-0 bg-surface" />
              {steps.map((step) => (
                <th key={step.id} scope="col" className="w-30 px-3.5 py-2 font-medium">
                  <button type="button" className="text-left hover:underline" onClick={() => showNode(step.id)}>
                    {titleOf(step)}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[undefined, ...flow.form].map((field) => {
              const label = field?.label ?? t("others");
              return (
                <tr key={field?.key ?? ""} className="first:text-muted first:*:border-b">
                  <th
                    scope="row"
                    className={clsx(
                      "sticky left-0 max-w-64 min-w-40 truncate bg-surface px-3",
                      field?.type === "section" ? "font-semibold" : "font-normal",
                    )}
                  >
                    {label}
                  </th>
                  {steps.map((step) => (
                    <td key={step.id} className="p-1">
                      <RightSelect
                        {...{ flow, update, step, field }}
                        label={t("cell", { field: label, step: titleOf(step) })}
                      />
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}
