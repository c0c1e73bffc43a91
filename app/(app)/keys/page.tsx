"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { useMe } from "@/app/_api/me";
import { useNames } from "@/app/_api/names";
import { api, type Outputs, paged, trpc } from "@/app/_api/trpc";
import { Badge } from "@/app/_components/badge";
import { Button } from "@/app/_components/button";
import { FormDialog } from "@/app/_components/dialog";
import { exactly } from "@/app/_components/moment";
import { itemsOf, Paged } from "@/app/_components/paged";
import { Row, Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty } from "@/app/_components/states";
import { KeyDialog } from "./key-dialog";

type Key = Outputs["apiKey"]["page"]["items"][number];

export default function KeysPage(): ReactNode {
  const t = useTranslations();
  const me = useMe();
  const [adding, setAdding] = useState(false);
  const query = useInfiniteQuery(trpc.apiKey.page.infiniteQueryOptions({}, paged));
  const nameOf = useNames(itemsOf(query).map(({ username }) => username));
  return (
    <Screen
      title={t("shell.nav.keys")}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
          {t("keys.add")}
        </Button>
      }
    >
      <Paged query={query} empty={<Empty icon={KeyRound} title={t("keys.empty")} hint={t("keys.hint")} />}>
        {(keys) => (
          <Rows>
            {keys.map((key) => (
              <KeyRow key={key.id} item={key} owner={me.access === "administrator" && nameOf(key.username)} />
            ))}
          </Rows>
        )}
      </Paged>
      {adding && <KeyDialog onClose={() => setAdding(false)} />}
    </Screen>
  );
}

function KeyRow({ item, owner }: { item: Key; owner: string | false }): ReactNode {
  const t = useTranslations("keys");
  const format = useFormatter();
  const [asking, setAsking] = useState(false);
  const revoke = useIntent(via(api.apiKey.revoke), () => setAsking(false));
  const { id, name, ending, scopes, state, expiresAt, lastUsedAt } = item;
  return (
    <Row
      title={name}
      badges={
        state === "active" ? (
          scopes.map((scope) => (
            <Badge key={scope} tone={scope === "actAs" || scope === "admin" ? "warn" : "neutral"}>
              {t(`scopes.${scope}.name`)}
            </Badge>
          ))
        ) : (
          <Badge tone="bad">{t(state)}</Badge>
        )
      }
      facts={[
        `…${ending}`,
        owner,
        lastUsedAt ? t("lastUsed", { time: format.dateTime(new Date(lastUsedAt), exactly) }) : t("neverUsed"),
        state === "active" &&
          (expiresAt
            ? t("expires", { time: format.dateTime(new Date(expiresAt), { dateStyle: "medium" }) })
            : t("lasts")),
      ]}
    >
      {state !== "revoked" && (
        <Button look="quiet" aria-label={t("revokeItem", { name })} onClick={() => setAsking(true)}>
          {t("revoke")}
        </Button>
      )}
      {asking && (
        <FormDialog
          title={t("revokeItem", { name })}
          description={t("revokeHint")}
          submitLabel={t("revoke")}
          look="danger"
          intent={revoke}
          onSubmit={() => revoke.mutate({ id })}
          onClose={() => setAsking(false)}
        />
      )}
    </Row>
  );
}
