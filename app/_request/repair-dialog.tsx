import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent } from "@/app/_api/intent";
import { api } from "@/app/_api/trpc";
import { Labelled, TextArea } from "@/app/_components/controls";
import { useDraft } from "@/app/_components/draft";
import { toast } from "@/app/_components/toasts";
import { type Batch, BatchDialog } from "./batch-dialog";
import { type ComparedStep, type Findings, FindingsInput } from "./findings";

export const repairs = ["retry", "giveUp", "byHand", "reconcile"] as const;
export type Repair = (typeof repairs)[number];
export type RepairBatch = Batch<Repair, { toCompare?: ComparedStep[] }>;

export function RepairDialog({
  batch: { how, items },
  onClose,
}: {
  batch: RepairBatch;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations();
  const [draft, bind] = useDraft({ reason: "", output: "", findings: {} as Findings });
  const intent = useIntent(
    async ({ reason, output, findings }: typeof draft, key) => {
      const input = { ids: items.map(({ id }) => id), reason, ...key };
      if (how === "reconcile") {
        const afresh = Object.keys(findings).filter((step) => findings[step] === "afresh");
        return api.incident.reconcile.mutate({ ...input, afresh });
      }
      if (how !== "byHand") return api.incident[how].mutate(input);
      return api.incident.settleByHand.mutate({ ...input, output: output.trim() ? JSON.parse(output) : undefined });
    },
    (results) => {
      if (results.length > 1 || !results[0]?.ok || results[0].outcome === "stuck") return;
      const isResolvedRetry = how === "retry" && results[0].outcome === "resolved";
      toast(t(isResolvedRetry ? "incidents.outcomes.resolved" : `incidents.repairs.${how}.done`));
      onClose();
    },
  );
  return (
    <BatchDialog
      title={t(`incidents.repairs.${how}.label`)}
      description={t(`incidents.repairs.${how}.hint`)}
      submitLabel={t(`incidents.repairs.${how}.label`)}
      look={how === "giveUp" ? "danger" : "primary"}
      items={items}
      intent={{
        ...intent,
        error:
          intent.error instanceof SyntaxError ? { reason: "NOT_JSON", message: intent.error.message } : intent.error,
      }}
      onSubmit={() => intent.mutate(draft)}
      onClose={onClose}
    >
      {how === "reconcile" && (
        <FindingsInput steps={items.flatMap(({ toCompare = [] }) => toCompare)} {...bind("findings")} />
      )}
      <Labelled label={t("common.reason")} required>
        <TextArea required {...bind("reason")} />
      </Labelled>
      {how === "byHand" && items.length === 1 && (
        <Labelled label={t("incidents.output")} help={t("incidents.outputHelp")}>
          <TextArea spellCheck={false} className="font-mono" {...bind("output")} />
        </Labelled>
      )}
    </BatchDialog>
  );
}
