import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Input, Labelled, type Option, Select } from "@/app/_components/controls";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { listed } from "@/app/_components/draft";
import { AmountInput, isUnanswered } from "@/app/_components/form/amount-input";
import { useVocabulary } from "../draft/vocabulary";
import type { Binding } from "../settings/binding";
import { type Row, sourceOf, takesValue } from "./rows";
import { operatorsFor, type Subject, type Subjects, subjectAt } from "./subjects";

export interface RowContext {
  subjects: Subjects;
  faultIn: (source: string) => string | undefined;
}

/** A new condition row. Its default subject is the form's first number, which most conditions test. */
export function newRow(subjects: Subjects, subject = likeliest(subjects)): Row {
  const { kind, among } = subjectAt(subjects, subject);
  const value = (typeof among === "object" && among[0]?.value) || "";
  return { subject, operator: operatorsFor[kind][0], value, quoted: true };
}

function likeliest(subjects: Subjects): string {
  const entries = [...subjects];
  return (entries.find(([, { kind }]) => kind === "number") ?? entries[0])?.[0] ?? "";
}

export function RowEditor({ subjects, faultIn, value: row, onChange }: Binding<Row> & RowContext): ReactNode {
  const t = useTranslations("condition");
  const subject = subjectAt(subjects, row.subject);
  const sources = new Set([...subjects.keys(), row.subject]);
  const operators = new Set([...operatorsFor[subject.kind], row.operator]);
  const isUnfilled = takesValue(row.operator) && row.value === "";
  const fault = isUnfilled ? t("unfilled") : faultIn(sourceOf({ join: "&&", parts: [row] }));
  const quoted = !["number", "yesNo", "unknown"].includes(subject.kind);
  return (
    <div className="grid min-w-0 flex-1 grid-cols-2 items-start gap-1">
      <Select
        aria-label={t("subject")}
        className="col-span-2"
        value={row.subject}
        options={[...sources].map((value) => ({ value, label: subjectAt(subjects, value).label }))}
        onChange={(source) => onChange(newRow(subjects, source))}
      />
      <Select
        aria-label={t("operator")}
        value={row.operator}
        options={[...operators].map((value) => ({ value, label: t(`operators.${value}`, { kind: subject.kind }) }))}
        onChange={(operator) => onChange({ ...row, operator })}
      />
      {takesValue(row.operator) && (
        <Labelled hideLabel label={t("value")}>
          <ValueInput subject={subject} value={row.value} onChange={(value) => onChange({ ...row, value, quoted })} />
        </Labelled>
      )}
      {fault && !(subject.kind === "number" && isUnanswered(row.value)) && (
        <p className="col-span-2 text-xs text-bad">{fault}</p>
      )}
    </div>
  );
}

function ValueInput({
  subject: { kind, among, currency },
  value,
  onChange,
}: Binding<string> & { subject: Subject }): ReactNode {
  const vocabulary = useVocabulary();
  if (among === "people")
    return <PeoplePicker single value={listed(value)} onChange={([name = ""]) => onChange(name)} />;
  if (among) {
    const option = (name: string): Option => ({ value: name, label: name });
    const options = typeof among === "object" ? among : (vocabulary?.[among] ?? []).map(option);
    const isListed = options.some((each) => each.value === value);
    return <Select value={value} options={isListed ? options : [option(value), ...options]} onChange={onChange} />;
  }
  if (kind === "number") return <AmountInput value={value} currency={currency} onChange={onChange} />;
  const isDay = kind === "date" && !value.includes(":");
  return <Input type={isDay ? "date" : "text"} value={value} onChange={onChange} />;
}
