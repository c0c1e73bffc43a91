import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useAttributes } from "@/app/_api/attributes";
import { Labelled, TextArea } from "@/app/_components/controls";
import {
  compileExpression,
  ExpressionError,
  type ExpressionOptions,
  outputTypeOf,
} from "@/server/core/definition/expression";
import type { Column } from "@/server/core/definition/field";
import type { Flow } from "@/server/core/definition/flow";
import { withShapes } from "@/server/core/definition/table-uses";
import { useTables } from "../draft/tables";
import type { Binding } from "../settings/binding";
import type { Place } from "./subjects";

interface Checking extends Place, Pick<ExpressionOptions, "gives" | "currency" | "tables" | "attributes"> {
  flow: Flow;
}

export function faultIn(
  source: string,
  { flow, columns, inFlow, inCall, gives, currency, tables, attributes }: Checking,
): ExpressionError | undefined {
  // Sub-flows are not loaded here, so accept any field or step if there are some. The problem list checks those.
  const isOpen = flow.nodes.some(({ type }) => type === "subprocess");
  const steps =
    inFlow && isOpen ? undefined : new Map(inFlow ? flow.nodes.map((node) => [node.id, outputTypeOf(node)]) : []);
  try {
    compileExpression(source, withShapes(flow.form, tables), {
      tables,
      attributes,
      privateAttributes: inFlow ? flow.privateAttributes : [],
      otherValues: isOpen ? "keep" : flow.otherValues,
      steps,
      columns: columns && (withShapes([...columns], tables) as Column[]),
      inCall,
      gives,
      currency,
    });
    return undefined;
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
}

export function ExpressionInput({
  label,
  value,
  onChange,
  ...checking
}: Binding<string> & Checking & { label: string }): ReactNode {
  const t = useTranslations("condition");
  const locale = useLocale();
  const tables = useTables();
  const attributes = useAttributes();
  const fault = value.trim() === "" ? undefined : faultIn(value, { ...checking, tables, attributes });
  const at = fault?.position;
  return (
    <Labelled label={label} help={t("expressionHelp")} problem={fault?.wording[locale]}>
      <TextArea rows={2} spellCheck={false} className="font-mono sm:text-xs" value={value} onChange={onChange} />
      {at !== undefined && (
        <p aria-hidden className="mt-1 truncate font-mono text-xs whitespace-pre text-muted">
          {value.slice(Math.max(0, at - 24), at)}
          <mark className="rounded-xs bg-bad/20 text-bad">{value[at] ?? " "}</mark>
          {value.slice(at + 1, at + 24)}
        </p>
      )}
    </Labelled>
  );
}
