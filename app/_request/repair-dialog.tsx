import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent } from "@/app/_api/intent";
import { api } from "@/app/_api/trpc";
import { Labelled, TextArea } from "@/app/_components/controls";
import { useDraft } from "@/app/_components/draft";
import { toast } from "@/app/_components/toasts";
import type { IncidentReason } from "@/server/core/engine";
import { type Batch, BatchDialog } from "./batch-dialog";
import { type ComparedStep, type Findings, FindingsInput } from "./findings";

export const repairs = ["retry", "resend", "giveUp", "byHand", "reconcile"] as const;
export type Repair = (typeof repairs)[number];
export type RepairBatch = Batch<Repair, { toCompare?: ComparedStep[] }> & { reasons: IncidentReason[] };

export function isInDoubt(reason: IncidentReason): boolean {
  return reason === "OUTCOME_UNKNOWN" || reason === "UNDO_OUTCOME_UNKNOWN";
}

/** The key of a repair's words. Where an incident asks a question, its repairs are worded as the answers. */
export function repairName<How extends string>(how: How, reasons: IncidentReason[]): How | "happened" | "supply" {
  if (how === "byHand" && reasons.every(isInDoubt)) return "happened";
  return how === "resend" && reasons.every((reason) => reason === "UNDO_INCOMPLETE") ? "supply" : how;
}

export function RepairDialog({
  batch: { how, items, reasons },
  onClose,
}: {
  batch: RepairBatch;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations();
  const name = repairName(how, reasons);
  const takesOutput = name === "supply" || (how === "byHand" && !reasons.some((reason) => reason.startsWith("UNDO_")));
  const [draft, bind] = useDraft({ reason: "", output: "", findings: {} as Findings });
  const intent = useIntent(
    async ({ reason, output, findings }: typeof draft, key) => {
      const input = { ids: items.map(({ id }) => id), reason, ...key };
      if (how === "reconcile") {
        const afresh = Object.keys(findings).filter((step) => findings[step] === "afresh");
        return api.incident.reconcile.mutate({ ...input, afresh });
      }
      if (how === "retry" || how === "giveUp") return api.incident[how].mutate(input);
      const procedure = how === "resend" ? api.incident.resend : api.incident.settleByHand;
      return procedure.mutate({ ...input, output: output.trim() ? JSON.parse(output) : undefined });
    },
    (results) => {
      if (results.length > 1 || !results[0]?.ok || results[0].outcome === "stuck") return;
      const isResolvedRetry = how === "retry" && results[0].outcome === "resolved";
      toast(t(isResolvedRetry ? "incidents.outcomes.resolved" : `incidents.repairs.${name}.done`));
      onClose();
    },
  );
  return (
    <BatchDialog
      title={t(`incidents.repairs.${name}.label`)}
      description={t(`incidents.repairs.${name}.hint`)}
      submitLabel={t(`incidents.repairs.${name}.label`)}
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
      {takesOutput && items.length === 1 && (
        <Labelled label={t("incidents.output")} help={t("incidents.outputHelp")}>
          <TextArea spellCheck={false} className="font-mono" {...bind("output")} />
        </Labelled>
      )}
    </BatchDialog>
  );
}
