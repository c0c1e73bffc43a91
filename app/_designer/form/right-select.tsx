import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Select } from "@/app/_components/controls";
import type { Field, FieldRight } from "@/server/core/definition/field";
import type { StageProps } from "../draft/stage";
import { hiddenBy, isHiddenAsResult, rightAt, type Step, withRight } from "./rights";

interface Props extends Pick<StageProps, "flow" | "update"> {
  step: Step;
  /** Absent for the fields that the step does not name. */
  field?: Field;
  label: string;
}

const looks: Record<FieldRight, string> = {
  edit: "border-transparent bg-accent/10 text-accent",
  read: "border-transparent bg-tint",
  hidden: "border-transparent bg-warn/10 text-warn",
};

export function RightSelect({ flow, update, step, field, label }: Props): ReactNode {
  const t = useTranslations("formDesigner.rights");
  const editable = step.type !== "copy" && field?.type !== "computed" && field?.type !== "section";
  const rights: FieldRight[] = editable ? ["edit", "read", "hidden"] : ["read", "hidden"];
  const forced = field && hiddenBy(flow, step, field);
  const stated = forced || (field && isHiddenAsResult(flow, step, field.key)) ? "hidden" : rightAt(step, field?.key);
  const value = rights.includes(stated) ? stated : "read";

  // Where nothing can be edited, `edit` acts as `read`. If the step's default is `edit`, store no override for "read".
  function choose(right: FieldRight): void {
    const meant = !editable && right === "read" && rightAt(step) === "edit" ? "edit" : right;
    update((old) => withRight(old, step, field?.key, meant));
  }

  return (
    <Select
      aria-label={label}
      title={forced && t(forced)}
      disabled={forced !== undefined}
      value={value}
      options={rights.map((right) => ({ value: right, label: t(right) }))}
      className={`w-28 shrink-0 *:bg-raised *:text-ink ${looks[value]}`}
      onChange={choose}
    />
  );
}
