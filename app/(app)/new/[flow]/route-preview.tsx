import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";
import { type Inputs, type Outputs, trpc } from "@/app/_api/trpc";
import { Avatar } from "@/app/_components/avatar";
import { useDebounced } from "@/app/_components/debounced";
import { Notice } from "@/app/_components/notice";
import { useErrorText } from "@/app/_i18n/error-text";
import type { Field } from "@/server/core/definition/field";

type Preview = Outputs["processInstance"]["preview"];
type Uncertainty = Preview["doubts"][number];

const maxNamed = 8;

/** Who would be asked, as the form stands. */
export function RoutePreview({
  fields,
  ...start
}: Inputs["processInstance"]["preview"] & { fields: Field[] }): ReactNode {
  const t = useTranslations("preview");
  const textOf = useErrorText();
  const heading = useId();
  const { data, error, isPlaceholderData } = useQuery(
    trpc.processInstance.preview.queryOptions(useDebounced(start), { placeholderData: keepPreviousData }),
  );
  return (
    <section aria-labelledby={heading} className="space-y-3 border-t pt-5">
      <h2 id={heading} className="font-semibold">
        {t("title")}
      </h2>
      <div aria-live="polite" className={clsx("space-y-3 transition-opacity", isPlaceholderData && "opacity-60")}>
        {error ? <Notice tone="warn">{textOf(error)}</Notice> : data && <Route preview={data} fields={fields} />}
      </div>
    </section>
  );
}

function Route({ preview, fields }: { preview: Preview; fields: Field[] }): ReactNode {
  const t = useTranslations();
  const { steps, doubts, incidents, nodes } = preview;
  const titleOf = (id = ""): string => nodes[id]?.title ?? id;

  function explain({ node, on, step, field, ends }: Uncertainty): string {
    const label = fields.find(({ key }) => key === field)?.label;
    const values = { step: titleOf(step), node: titleOf(node), field: label ?? "" };
    if (on === "field" && step === undefined) return t("preview.doubts.unfilled", values);
    if (on === "field") return t(`preview.doubts.${!label ? "answer" : ends ? "blankField" : "field"}`, values);
    if (on === "approver" && step === undefined) return t("preview.doubts.pick", values);
    return t(`preview.doubts.${on === "extension" && !ends ? "rule" : on}`, values);
  }

  if (steps.length + doubts.length + incidents.length === 0) return <p className="text-muted">{t("preview.nobody")}</p>;
  return (
    <>
      <ol className="space-y-3 empty:hidden">
        {steps.map((step, place) => (
          <Step key={step.node} number={place + 1} step={step} preview={preview} />
        ))}
      </ol>
      {[...new Set(doubts.map(explain))].map((text) => (
        <Notice key={text}>{text}</Notice>
      ))}
      {incidents.map(({ node, reason }) => (
        <Notice key={node} tone="warn">
          {t("preview.stuck", { step: titleOf(node), reason: t(`incidents.reasons.${reason}`) })}
        </Notice>
      ))}
    </>
  );
}

interface StepProps {
  number: number;
  step: Preview["steps"][number];
  preview: Preview;
}

function Step({ number, step: { node, actors }, preview: { nodes, names } }: StepProps): ReactNode {
  const t = useTranslations("preview");
  const { title, mode = "any" } = nodes[node] ?? {};
  return (
    <li className="flex gap-3">
      <span aria-hidden className="grid size-6 shrink-0 place-items-center rounded-full border text-xs text-muted">
        {number}
      </span>
      <div className="min-w-0 flex-1 gap-x-3 space-y-1 sm:flex sm:space-y-0">
        <p className="shrink-0 leading-6 sm:w-56">
          <span className="font-medium">{title}</span>
          {actors.length > 1 && <span className="text-muted"> · {t(`modes.${mode}`)}</span>}
        </p>
        <p className="flex flex-wrap items-center gap-x-3 gap-y-1 leading-6">
          {actors.slice(0, maxNamed).map((username) => (
            <span key={username} className="flex items-center gap-1.5">
              <Avatar name={names[username] ?? username} />
              {names[username]}
            </span>
          ))}
          {actors.length > maxNamed && (
            <span className="text-muted">{t("more", { count: actors.length - maxNamed })}</span>
          )}
          {actors.length === 0 && <span className="text-muted">{t("unknown")}</span>}
        </p>
      </div>
    </li>
  );
}
