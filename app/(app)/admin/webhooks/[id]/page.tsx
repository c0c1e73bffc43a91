"use client";

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { ChevronRight, Inbox, KeyRound, RotateCw } from "lucide-react";
import { useParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api, type Outputs, paged, trpc } from "@/app/_api/trpc";
import { Badge } from "@/app/_components/badge";
import { Button, IconButton, LinkButton } from "@/app/_components/button";
import { Select } from "@/app/_components/controls";
import { JsonBlock } from "@/app/_components/json-block";
import { Moment } from "@/app/_components/moment";
import { ErrorNotice } from "@/app/_components/notice";
import { Paged } from "@/app/_components/paged";
import { Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import { RotateDialog } from "../webhook-dialog";
import { WebhookRow } from "../webhook-row";

type Delivery = Outputs["webhook"]["deliveries"]["items"][number];

const tones = { delivered: "good", retrying: "warn", failed: "bad" } as const;
const states = ["", "delivered", "retrying", "failed"] as const;
const watching = { refetchInterval: 3_000 };

export default function DeliveriesPage(): ReactNode {
  const t = useTranslations("webhooks");
  const { id } = useParams<{ id: string }>();
  const [state, setState] = useState<(typeof states)[number]>("");
  const [rotating, setRotating] = useState(false);
  const webhook = useQuery(trpc.webhook.list.queryOptions(undefined, watching)).data?.find((each) => each.id === id);
  const filter = { id, state: state || undefined };
  const query = useInfiniteQuery(trpc.webhook.deliveries.infiniteQueryOptions(filter, { ...paged, ...watching }));
  const replay = useIntent(via(api.webhook.replay), ({ replayed }) => toast(t("replayed", { count: replayed })));
  const sendAgain = (events?: string[]): void => replay.mutate({ id, events });

  return (
    <Screen title={t("deliveries")}>
      {webhook && (
        <Rows>
          <WebhookRow webhook={webhook}>
            <IconButton icon={KeyRound} label={t("rotate")} onClick={() => setRotating(true)} />
          </WebhookRow>
        </Rows>
      )}
      <div className="flex justify-between gap-2">
        <Select
          aria-label={t("state")}
          className="max-w-44"
          value={state}
          options={states.map((value) => ({ value, label: t(`states.${value || "all"}`) }))}
          onChange={setState}
        />
        {!!webhook?.failed && (
          <Button icon={RotateCw} busy={replay.isPending} onClick={() => sendAgain()}>
            {t("replayFailed")}
          </Button>
        )}
      </div>
      <ErrorNotice error={replay.error} />
      <Paged query={query} empty={<Empty icon={Inbox} title={t("noDeliveries")} hint={t("noDeliveriesHint")} />}>
        {(deliveries) => (
          <Rows>
            {deliveries.map((delivery) => (
              <DeliveryRow
                key={delivery.event.id}
                delivery={delivery}
                onReplay={() => sendAgain([delivery.event.id])}
              />
            ))}
          </Rows>
        )}
      </Paged>
      {rotating && <RotateDialog id={id} onClose={() => setRotating(false)} />}
    </Screen>
  );
}

function DeliveryRow({ delivery, onReplay }: { delivery: Delivery; onReplay: () => void }): ReactNode {
  const t = useTranslations("webhooks");
  const { event, state, attempts, triedAt, status, problem } = delivery;
  const answer = problem ? t(`problems.${problem}`) : `HTTP ${status}`;
  return (
    <li>
      <details className="group">
        <summary className="flex cursor-pointer items-center gap-2 px-3 py-2 hover:bg-tint">
          <ChevronRight className="text-muted group-open:rotate-90" />
          <span className="min-w-0 flex-1">
            <span className="mr-2 font-medium">{event.type}</span>
            <Badge tone={tones[state]}>{t(`states.${state}`)}</Badge>
            <span className="block text-xs text-muted">
              {[`${event.data.flow} #${event.data.instanceId}`, answer, t("attempts", { count: attempts })].join(" · ")}
            </span>
          </span>
          <Moment at={triedAt} className="shrink-0 text-xs text-muted" />
        </summary>
        <div className="space-y-3 px-3 pt-1 pb-3">
          <JsonBlock label={t("body")} value={event} />
          <div className="flex gap-2">
            <Button icon={RotateCw} onClick={onReplay}>
              {t("replay")}
            </Button>
            <LinkButton look="quiet" href={`/requests/${event.data.instanceId}`}>
              {t("openRequest")}
            </LinkButton>
          </div>
        </div>
      </details>
    </li>
  );
}
