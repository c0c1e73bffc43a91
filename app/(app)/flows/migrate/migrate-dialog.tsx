import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent } from "@/app/_api/intent";
import { api, type Outputs } from "@/app/_api/trpc";
import { Labelled, TextArea } from "@/app/_components/controls";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { Row, Rows } from "@/app/_components/rows";
import { toast } from "@/app/_components/toasts";
import { useErrorText } from "@/app/_i18n/error-text";
import type { Candidate } from "./request-groups";

/** A call locks its requests until it ends, so a small batch keeps approvers from waiting. */
const batchSize = 50;

type Result = Outputs["migration"]["execute"][number];

interface Props {
  requests: Candidate[];
  version: number;
  onClose: (hasTried: boolean) => void;
}

export function MigrateDialog({ requests, version, onClose }: Props): ReactNode {
  const t = useTranslations();
  const textOf = useErrorText();
  const [reason, setReason] = useState("");
  // One result for each of `requests`, in order. After a failure, a retry goes on from the first without a result.
  const [results] = useState<Result[]>([]);
  const [done, setDone] = useState(0);
  const intent = useIntent(
    async (reason: string, { idempotencyKey }) => {
      while (results.length < requests.length) {
        const from = results.length;
        const ids = requests.slice(from, from + batchSize).map(({ id }) => id);
        const key = `${idempotencyKey}-${from}`;
        const batch = await api.migration.execute.mutate({ ids, version, reason, idempotencyKey: key });
        results.splice(from, batch.length, ...batch);
        setDone(results.filter(({ ok }) => ok).length);
      }
    },
    () => {
      if (results.some(({ ok }) => !ok)) return;
      toast(t("migration.done", { done: results.length, count: results.length }));
      onClose(true);
    },
  );
  const progress = t("migration.done", { done, count: requests.length });

  if (intent.isSuccess) {
    return (
      <Dialog title={progress} description={t("migration.refused")} onClose={() => onClose(true)}>
        <Rows>
          {requests.map(
            ({ id, number }, place) =>
              !results[place]?.ok && <Row key={id} title={number} facts={[textOf(results[place])]} />,
          )}
        </Rows>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={t("migration.migrate", { count: requests.length, version })}
      description={t("migration.confirm")}
      submitLabel={t("migration.submit")}
      intent={intent}
      onSubmit={() => intent.mutate(reason)}
      onClose={() => onClose(!intent.isIdle)}
    >
      <Labelled label={t("common.reason")} required>
        <TextArea required value={reason} onChange={setReason} />
      </Labelled>
      {!intent.isIdle && <p role="status">{progress}</p>}
    </FormDialog>
  );
}
