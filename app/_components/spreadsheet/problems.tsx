import { useMessages, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useFormProblemText } from "@/app/_i18n/form-problem-text";
import { knows } from "@/app/_i18n/knows";
import type { FormProblem } from "@/server/core/definition/form-problem";
import { Row, Rows } from "../rows";

export interface CellProblem {
  code: string;
  params?: FormProblem["params"];
}

/** What is wrong with a cell, in the reader's language. */
export function useCellProblemText(): (problem: CellProblem) => string {
  const t = useTranslations("spreadsheet.problems");
  const { problems } = useMessages().spreadsheet;
  const formProblemText = useFormProblemText();
  return ({ code, params }) =>
    knows(problems, code) ? t(code, params) : formProblemText({ code: code as FormProblem["code"], params });
}

interface Props {
  /** Each is in a numbered line of a file, or in the row with a key. */
  problems: (CellProblem & { row?: number; key?: unknown; column?: string; value?: string })[];
  columns: { key: string; label: string }[];
}

export function CellProblems({ problems, columns }: Props): ReactNode {
  const t = useTranslations("spreadsheet");
  const textOf = useCellProblemText();
  return (
    <Rows>
      {[...problems.entries()].map(([place, { row, key, column, value, ...problem }]) => (
        <Row
          key={place}
          title={textOf(problem)}
          facts={[
            row === undefined ? `${key}` : t("row", { row: `${row}` }),
            columns.find(({ key }) => key === column)?.label ?? column,
            value && `“${value}”`,
          ]}
        />
      ))}
    </Rows>
  );
}
