import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Column } from "@/server/core/definition/field";
import type { Flow } from "@/server/core/definition/flow";
import { useSubjects } from "../condition/subjects";
import type { Binding } from "../settings/binding";

interface Props extends Binding<string> {
  flow: Flow;
  columns?: Column[];
}

const signs = { "+": "+", "-": "−", "*": "×", "/": "÷" };

/** Builds a formula by clicks, from the numbers that the form has. Nobody needs to know a key. */
export function FormulaParts({ value: formula, onChange, flow, columns }: Props): ReactNode {
  const t = useTranslations("formDesigner.settings");
  const numbers = [...useSubjects(flow, { columns })]
    .filter(([, { kind }]) => kind === "number" || kind === "unknown")
    .map(([source, { label }]): [string, string] => [source, label]);
  return (
    <fieldset aria-label={t("formulaParts")} className="flex min-w-0 flex-wrap gap-1">
      {[...numbers, ...Object.entries(signs)].map(([source, label]) => (
        <button
          key={source}
          type="button"
          className="min-w-7 truncate rounded bg-tint px-2 py-1 text-xs hover:text-accent"
          onClick={() => onChange(formula === "0" ? source : `${formula} ${source}`.trim())}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}
