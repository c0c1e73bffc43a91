import clsx from "clsx";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef } from "react";
import { Labelled } from "@/app/_components/controls";
import { FieldInput, isGroup } from "@/app/_components/form/field-input";
import type { ValueText } from "@/app/_components/form/value-text";
import { type CellProblem, useCellProblemText } from "@/app/_components/spreadsheet/problems";
import type { TableColumn } from "@/server/core/definition/data-table";
import { readValue } from "@/server/core/definition/field-value";
import { Fault } from "@/server/core/definition/form-problem";
import type { Json } from "@/server/core/definition/primitives";
import { type Line, valueIn } from "./edits";

interface Props {
  line: Line;
  column: TableColumn;
  textOf: ValueText;
  problem?: CellProblem;
  /** Present while the cell is being edited. */
  onChange?: (value: Json) => void;
}

export function isNumeric({ type }: TableColumn): boolean {
  return type === "number" || type === "money";
}

/** What is inside one cell of the grid: its value, or its form field's own control. */
export function CellContent({ line, column, textOf, problem, onChange }: Props): ReactNode {
  const isEdited = !!line.typed && column.key in line.typed;
  const value = valueIn(line, column.key);
  const read = isEdited ? readValue(column, value, {}) : (value ?? null);
  const fault = read instanceof Fault ? read : undefined;

  if (onChange) {
    // These controls cannot show text that is not yet a value, as a paste may leave.
    const isUnshowable = fault && typeof value === "string" && column.type.startsWith("date");
    return <CellEditor column={column} value={isUnshowable ? undefined : value} onChange={onChange} />;
  }
  const typedText = typeof value === "object" ? Object.values(value ?? {}).join(", ") : value;
  return (
    <>
      <span
        className={clsx(
          "line-clamp-2 whitespace-pre-line in-[td:focus]:line-clamp-none",
          isNumeric(column) && "text-right tabular-nums",
        )}
      >
        {read instanceof Fault ? typedText : read === null ? "\u00A0" : textOf(column, read)}
      </span>
      {isEdited && line.conflict && <Theirs text={textOf(column, line.stored?.[column.key])} />}
      {(fault ?? problem) && <Problem problem={(fault ?? problem) as CellProblem} />}
    </>
  );
}

function Theirs({ text }: { text: string }): ReactNode {
  const t = useTranslations("tables.grid");
  return <span className="block text-xs text-warn">{t("isNow", { value: text })}</span>;
}

function Problem({ problem }: { problem: CellProblem }): ReactNode {
  const t = useTranslations("tables.grid");
  const textOf = useCellProblemText();
  // The server names the other row by its place in the call, which the grid does not show.
  const text = problem.code === "duplicateKey" ? t("duplicateKey") : textOf(problem);
  return <span className="block text-xs text-bad">{text}</span>;
}

function CellEditor({
  column,
  value,
  onChange,
}: {
  column: TableColumn;
  value: Json | undefined;
  onChange: (value: Json) => void;
}): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const find = (selector: string): HTMLElement | null | undefined => frame.current?.querySelector(selector);
    const control = find(":checked:not(option)") ?? find("input, select, textarea");
    control?.focus();
    if (control instanceof HTMLTextAreaElement) control.selectionStart = control.value.length;
  }, []);
  return (
    <div ref={frame} className={clsx(!isGroup(column) && "-mx-2.5 -my-1.5", "[&_.grid]:grid-cols-1")}>
      <Labelled hideLabel label={column.label} group={isGroup(column)}>
        <FieldInput field={column} value={value} onChange={onChange} />
      </Labelled>
    </div>
  );
}
