import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useLocale, useMessages, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api, type Outputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Labelled, TextArea } from "@/app/_components/controls";
import { Dialog } from "@/app/_components/dialog";
import { FormEditor } from "@/app/_components/form/form-editor";
import { JsonBlock } from "@/app/_components/json-block";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { compileExpression, ExpressionError, failureIn } from "@/server/core/definition/expression";
import type { Flow } from "@/server/core/definition/flow";
import { fieldsBehind } from "@/server/core/definition/form";
import type { NodeOf } from "@/server/core/definition/node";
import type { Values } from "@/server/core/definition/primitives";
import { expressionGroupsOf } from "@/server/core/definition/request-parts";
import { useShapedForm } from "../draft/tables";
import { drawable } from "../form/drawable";
import { keysOf } from "../form/field-types";
import { useStarter } from "../form/use-starter";

type Trial = Outputs["processDesign"]["tryStep"];

interface Props {
  flow: Flow;
  node: NodeOf<"query" | "command">;
}

/** The samples outlive the dialog, so that a step can be corrected and tried again. */
interface Samples {
  form: Values;
  replies: Record<string, string>;
}

export function TryStep(props: Props): ReactNode {
  const t = useTranslations("tryStep");
  const [isOpen, setOpen] = useState(false);
  const [samples, setSamples] = useState<Samples>({ form: {}, replies: {} });
  return (
    <div>
      <Button icon={Play} onClick={() => setOpen(true)}>
        {t("title")}
      </Button>
      {isOpen && (
        <Dialog title={t("title")} description={t(props.node.type)} onClose={() => setOpen(false)}>
          <Attempt {...props} samples={samples} onChange={setSamples} />
        </Dialog>
      )}
    </div>
  );
}

function Attempt({
  flow,
  node,
  samples,
  onChange,
}: Props & { samples: Samples; onChange(samples: Samples): void }): ReactNode {
  const t = useTranslations("tryStep");
  const starter = useStarter();
  const form = drawable(useShapedForm(flow.form));
  const reads = readsOf(form, node);
  const needed = new Set(reads.fields.flatMap((key) => fieldsBehind(form, key)));
  const fields = form.filter(({ key }) => needed.has(key));
  const steps = flow.nodes.filter(({ id }) => reads.steps.includes(id) && !(id === node.id && node.type === "query"));
  const trial = useMutation({
    mutationFn() {
      const replies = steps.flatMap(({ id }) =>
        samples.replies[id]?.trim() ? [[id, JSON.parse(samples.replies[id])]] : [],
      );
      const values = Object.entries(samples.form).filter(([key]) => needed.has(key));
      const sample = { form: Object.fromEntries(values), steps: Object.fromEntries(replies) };
      return api.processDesign.tryStep.query({ content: flow, node: node.id, ...sample });
    },
  });

  return (
    <div className="@container space-y-4">
      <FormEditor
        ref={null}
        {...{ fields, starter }}
        editable={keysOf(fields)}
        typed={samples.form}
        onChange={(changes) => onChange({ ...samples, form: { ...samples.form, ...changes } })}
      />
      {steps.map((step) => (
        <Labelled key={step.id} label={t("replyOf", { title: step.title ?? step.id })}>
          <TextArea
            rows={2}
            spellCheck={false}
            className="font-mono"
            placeholder='{ "id": 41 }'
            value={samples.replies[step.id] ?? ""}
            onChange={(text) => onChange({ ...samples, replies: { ...samples.replies, [step.id]: text } })}
          />
        </Labelled>
      ))}
      <Button look="primary" busy={trial.isPending} onClick={() => trial.mutate()}>
        {t(node.type === "query" ? "send" : "show")}
      </Button>
      <ErrorNotice
        error={trial.error instanceof SyntaxError ? { reason: "NOT_JSON", message: trial.error.message } : trial.error}
      />
      {trial.data && <Result trial={trial.data} />}
    </div>
  );
}

/** The fields and steps that a step's expressions read. One that has a mistake is left for the server to report. */
function readsOf(form: Flow["form"], node: Props["node"]): { fields: string[]; steps: string[] } {
  const sources = expressionGroupsOf(node).flatMap(([, group]) => Object.values(group));
  const reads = sources.flatMap((source) => {
    try {
      return compileExpression(source, form, { otherValues: "keep", inCall: true }).reads;
    } catch (error) {
      if (error instanceof ExpressionError) return [];
      throw error;
    }
  });
  return { fields: reads.flatMap(({ fields }) => fields), steps: reads.flatMap(({ steps }) => steps) };
}

function Result({ trial: { call, reply, writes, lookUp, undos } }: { trial: Trial }): ReactNode {
  const t = useTranslations("tryStep");
  const { standings, problems } = useMessages().trace;
  const locale = useLocale();
  return (
    <div role="status" className="space-y-4 border-t pt-4">
      <Request label={t("call")} request={call} />
      {reply && (
        <Notice tone={reply.outcome === "applied" ? "good" : "warn"}>
          {[
            reply.outcome === "refused" && standings.refused,
            reply.status && `HTTP ${reply.status}`,
            reply.problem && problems[reply.problem],
            reply.message,
          ]
            .filter(Boolean)
            .join(" · ") || standings[reply.outcome]}
        </Notice>
      )}
      {reply?.output !== undefined && <JsonBlock label={t("reply")} value={reply.output} />}
      {writes && "values" in writes && <JsonBlock label={t("writes")} value={writes.values} />}
      {writes && "failure" in writes && (
        <Notice tone="warn">{t("notWritten", { reason: failureIn(locale, writes.failure) })}</Notice>
      )}
      {lookUp && <Request label={t("lookUp")} request={lookUp} />}
      {lookUp === null && <Notice tone="warn">{t("noLookUp")}</Notice>}
      {[...undos.entries()].map(([place, undo]) => (
        <Request key={place} label={t("undo")} request={undo} />
      ))}
    </div>
  );
}

function Request({ label, request }: { label: string; request: Trial["call"] }): ReactNode {
  const t = useTranslations("tryStep");
  const locale = useLocale();
  return (
    <section aria-label={label} className="space-y-1">
      <h3 className="font-medium">
        {label} <span className="font-normal text-muted">· {request.to}</span>
      </h3>
      {"failure" in request ? (
        <Notice tone="warn">{failureIn(locale, request.failure)}</Notice>
      ) : (
        <>
          {request.path && <p className="font-mono text-xs break-all">{`${request.method} ${request.path}`}</p>}
          {request.body !== undefined && <JsonBlock label={t("body")} value={JSON.parse(request.body)} />}
        </>
      )}
    </section>
  );
}
