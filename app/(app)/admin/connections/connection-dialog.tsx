import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { failureOf } from "@/app/_api/failure";
import { via } from "@/app/_api/intent";
import { api, type Outputs } from "@/app/_api/trpc";
import { Input, Labelled, TextArea, Tick } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { useDraft } from "@/app/_components/draft";
import { type Pair, PairsInput } from "@/app/_components/pairs-input";
import { AllowedFields } from "./allowed-fields";
import { AuthFields, authDraftOf, authInputOf } from "./auth-fields";

export type Connection = Outputs["connection"]["list"][number];

function isBroker(baseUrl: string): boolean {
  return /^(?!https?:)[a-z][\w+.-]*:\/\//i.test(baseUrl.trim());
}

/** Adds a connection, or edits `saved`. */
export function ConnectionDialog({ saved, onClose }: { saved?: Connection; onClose: () => void }): ReactNode {
  const t = useTranslations("connections");
  const common = useTranslations();
  const format = useFormatter();
  const headerNames = saved?.headerNames ?? [];
  const [draft, bind] = useDraft({
    name: saved?.name ?? "",
    baseUrl: saved?.baseUrl ?? "",
    honoursKeys: saved?.honoursKeys,
    auth: authDraftOf(saved?.auth),
    exchange: saved?.exchange ?? "",
    expectsReplies: saved?.expectsReplies ?? true,
    replyQueue: saved?.replyQueue ?? "",
    allowed: saved?.allowed ?? null,
    concurrency: `${saved?.concurrency ?? ""}`,
    headers: [] as Pair[],
    ca: saved?.ca ?? "",
  });
  const [keepHeaders, setKeepHeaders] = useState(headerNames.length > 0);
  const [evenIfUsed, setEvenIfUsed] = useState(false);
  const save = useEdit(saved, via(api.connection.save), onClose);
  const endsRights = save.error && failureOf(save.error).reason === "CONNECTION_RIGHT_IN_USE";
  const throughBroker = isBroker(draft.baseUrl);

  function submit(): void {
    save.mutate({
      ...draft,
      auth: authInputOf(draft.auth),
      exchange: draft.exchange.trim() || null,
      replyQueue: draft.replyQueue.trim() || null,
      concurrency: Number(draft.concurrency) || undefined,
      headers: keepHeaders ? undefined : Object.fromEntries(draft.headers),
      ca: draft.ca.trim() || null,
      isNew: !saved,
      evenIfUsed,
    });
  }

  return (
    <FormDialog
      title={saved ? common("common.editItem", { item: saved.name }) : t("add")}
      intent={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <Labelled label={t("name")} help={t("nameHelp")} required>
        <Input required disabled={!!saved} {...bind("name")} />
      </Labelled>
      <Labelled label={t("baseUrl")} help={t("baseUrlHelp")} required>
        <Input required type="url" {...bind("baseUrl")} />
      </Labelled>
      <Labelled group label={t("keys.question")} help={t(throughBroker ? "keys.brokerHelp" : "keys.help")} required>
        {[true, false].map((answer) => (
          <Tick
            key={`${answer}`}
            type="radio"
            name="honoursKeys"
            required
            checked={draft.honoursKeys === answer}
            onChange={() => bind("honoursKeys").onChange(answer)}
          >
            {t(answer ? "keys.yes" : "keys.no")}
          </Tick>
        ))}
      </Labelled>
      <AuthFields {...bind("auth")} savedType={saved?.auth?.type} offersOAuth={!throughBroker} />
      {/^amqps?:/i.test(draft.baseUrl.trim()) && (
        <Labelled label={t("broker.exchange")} help={t("broker.exchangeHelp")}>
          <Input {...bind("exchange")} />
        </Labelled>
      )}
      {throughBroker && (
        <Labelled group label={t("broker.replies")} help={t(draft.expectsReplies ? "broker.waits" : "broker.goesOn")}>
          <Tick checked={draft.expectsReplies} onChange={bind("expectsReplies").onChange}>
            {t("broker.expectsReplies")}
          </Tick>
        </Labelled>
      )}
      {throughBroker && draft.expectsReplies && (
        <Labelled label={t("broker.replyQueue")} help={t("broker.replyQueueHelp")}>
          <Input {...bind("replyQueue")} />
        </Labelled>
      )}
      <AllowedFields
        value={draft.allowed}
        onChange={(allowed) => {
          bind("allowed").onChange(allowed);
          setEvenIfUsed(false);
        }}
      />
      <Labelled group label={t("headers")} help={t("headersHelp")}>
        {headerNames.length > 0 && (
          <Tick checked={keepHeaders} onChange={setKeepHeaders}>
            {t("keepHeaders", { names: format.list(headerNames) })}
          </Tick>
        )}
        {!keepHeaders && (
          <PairsInput
            sides={[
              { label: t("header"), autoComplete: "off" },
              { label: common("form.otherValue"), type: "password", autoComplete: "new-password" },
            ]}
            addLabel={t("addHeader")}
            {...bind("headers")}
          />
        )}
      </Labelled>
      <Labelled label={t("ca")} help={t("caHelp")}>
        <TextArea rows={2} spellCheck={false} placeholder="-----BEGIN CERTIFICATE-----" {...bind("ca")} />
      </Labelled>
      <Labelled label={t("concurrency")}>
        <Input type="number" min={1} placeholder="20" {...bind("concurrency")} />
      </Labelled>
      {(endsRights || evenIfUsed) && (
        <Tick checked={evenIfUsed} onChange={setEvenIfUsed}>
          {t("allowed.evenIfUsed")}
        </Tick>
      )}
    </FormDialog>
  );
}
