import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { useIntent, via } from "@/app/_api/intent";
import { api, trpc } from "@/app/_api/trpc";
import { Input, Labelled, Tick } from "@/app/_components/controls";
import { CopyBox } from "@/app/_components/copy-box";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { useDraft } from "@/app/_components/draft";
import { Picker } from "@/app/_components/picker";
import { eventTypes } from "@/server/core/event-types";
import type { Webhook } from "./webhook-row";

export function WebhookDialog({ webhook, onClose }: { webhook: Partial<Webhook>; onClose: () => void }): ReactNode {
  const t = useTranslations("webhooks");
  const { id, url = "", events = [], flows = [], hiddenFields = false, enabled = true } = webhook;
  const [draft, bind] = useDraft({ url, events: events as string[], flows, hiddenFields, enabled });
  const [text, setText] = useState("");
  const published = useQuery(trpc.processDefine.page.queryOptions({ text: text.trim() || undefined })).data?.items;
  const create = useIntent(via(api.webhook.create));
  const update = useEdit(
    { url, events: inOrder(events), flows, hiddenFields, enabled },
    via(api.webhook.update),
    onClose,
  );
  if (create.data) return <SecretDialog secret={create.data.secret} onClose={onClose} />;

  function submit(): void {
    const terms = { ...draft, events: inOrder(draft.events) };
    if (id) update.mutate({ id, ...terms });
    else create.mutate(terms);
  }

  return (
    <FormDialog title={t(id ? "edit" : "add")} intent={id ? update : create} onSubmit={submit} onClose={onClose}>
      <Labelled label={t("url")} required>
        <Input required type="url" placeholder="https://" {...bind("url")} />
      </Labelled>
      <Labelled label={t("events")} help={t("eventsHelp")}>
        <Picker choices={eventTypes} {...bind("events")} />
      </Labelled>
      <Labelled label={t("flows")} help={t("flowsHelp")}>
        <Picker choices={published?.map(({ name }) => name) ?? []} onSearch={setText} {...bind("flows")} />
      </Labelled>
      <div>
        <Tick checked={draft.enabled} onChange={bind("enabled").onChange}>
          {t("enabled")}
        </Tick>
        <Tick checked={draft.hiddenFields} onChange={bind("hiddenFields").onChange}>
          {t("hiddenFields")}
        </Tick>
      </div>
    </FormDialog>
  );
}

function inOrder(events: string[]): Webhook["events"] {
  return eventTypes.filter((type) => events.includes(type));
}

export function RotateDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const t = useTranslations("webhooks");
  const rotate = useIntent(via(api.webhook.rotateSecret));
  if (rotate.data) return <SecretDialog secret={rotate.data.secret} onClose={onClose} />;
  return (
    <FormDialog
      title={t("rotate")}
      description={t("rotateHint")}
      submitLabel={t("rotate")}
      intent={rotate}
      onSubmit={() => rotate.mutate({ id })}
      onClose={onClose}
    />
  );
}

function SecretDialog({ secret, onClose }: { secret: string; onClose: () => void }): ReactNode {
  const t = useTranslations("webhooks");
  return (
    <Dialog title={t("secret")} description={t("secretHint")} onClose={onClose}>
      <CopyBox label={t("secret")} value={secret} />
    </Dialog>
  );
}
