import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { failureOf } from "@/app/_api/failure";
import type { Spelling } from "@/server/core/spreadsheet/read-cell";
import type { Encoding } from "@/server/core/text-file";
import { Labelled, type Option, Select } from "../controls";
import { EncodingSelect } from "../encoding-select";

export interface FileAnswers extends Spelling {
  encoding?: Encoding;
  sheet?: string;
}

interface Props {
  value: FileAnswers;
  onChange: (answers: FileAnswers) => void;
  /** How the preview came out. */
  error: unknown;
  preview?: { sheet?: string; sheets: string[]; problems: { code: string }[] };
}

/** Asks only what the file leaves open: its encoding, its sheet, and how it writes numbers and dates. */
export function FileQuestions({ value, onChange, error, preview }: Props): ReactNode {
  const t = useTranslations("spreadsheet");
  const has = (code: string): boolean => preview?.problems.some((problem) => problem.code === code) ?? false;
  const choose = { value: "", label: t("choose") };
  const question = (name: "sheet" | keyof Spelling, options: Option[], answer = value[name] ?? ""): ReactNode => (
    <Labelled label={t(name)}>
      <Select
        value={answer}
        options={options}
        onChange={(chosen) => onChange({ ...value, [name]: chosen || undefined })}
      />
    </Labelled>
  );
  return (
    <div className="grid gap-3 empty:hidden sm:grid-cols-2">
      {(value.encoding || (!!error && failureOf(error).reason === "ENCODING_NEEDED")) && (
        <EncodingSelect value={value.encoding} onChange={(encoding) => onChange({ ...value, encoding })} />
      )}
      {preview &&
        preview.sheets.length > 1 &&
        question(
          "sheet",
          preview.sheets.map((sheet) => ({ value: sheet, label: sheet })),
          preview.sheet,
        )}
      {(value.decimalMark || has("ambiguousNumber")) &&
        question("decimalMark", [choose, { value: ".", label: t("point") }, { value: ",", label: t("comma") }])}
      {(value.dateOrder || has("ambiguousDate")) &&
        question("dateOrder", [
          choose,
          { value: "dayFirst", label: t("dayFirst") },
          { value: "monthFirst", label: t("monthFirst") },
        ])}
    </div>
  );
}
