"use client";

import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Webhook as WebhookIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api, trpc } from "@/app/_api/trpc";
import { Button, IconButton } from "@/app/_components/button";
import { Link } from "@/app/_components/link";
import { RemoveButton } from "@/app/_components/remove-button";
import { Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty, Loaded } from "@/app/_components/states";
import { WebhookDialog } from "./webhook-dialog";
import { type Webhook, WebhookRow } from "./webhook-row";

export default function WebhooksPage(): ReactNode {
  const t = useTranslations();
  const [editing, setEditing] = useState<Partial<Webhook>>();
  const query = useQuery(trpc.webhook.list.queryOptions());

  function rowOf(webhook: Webhook): ReactNode {
    const { id, url } = webhook;
    const link = (
      <Link href={`/admin/webhooks/${id}`} className="text-accent hover:underline">
        {url}
      </Link>
    );
    return (
      <WebhookRow key={id} webhook={webhook} title={link}>
        <IconButton icon={Pencil} label={t("common.editItem", { item: url })} onClick={() => setEditing(webhook)} />
        <RemoveButton item={url} remove={(key) => api.webhook.remove.mutate({ id, ...key })} />
      </WebhookRow>
    );
  }

  return (
    <Screen
      title={t("shell.nav.webhooks")}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setEditing({})}>
          {t("webhooks.add")}
        </Button>
      }
    >
      <Loaded query={query}>
        {(webhooks) =>
          webhooks.length === 0 ? (
            <Empty icon={WebhookIcon} title={t("webhooks.empty")} hint={t("webhooks.emptyHint")} />
          ) : (
            <Rows>{webhooks.map(rowOf)}</Rows>
          )
        }
      </Loaded>
      {editing && <WebhookDialog webhook={editing} onClose={() => setEditing(undefined)} />}
    </Screen>
  );
}
