"use client";

import { useQuery } from "@tanstack/react-query";
import { Cable, Pencil, Plus } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api, trpc } from "@/app/_api/trpc";
import { Badge } from "@/app/_components/badge";
import { Button, IconButton } from "@/app/_components/button";
import { RemoveButton } from "@/app/_components/remove-button";
import { Row, Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty, Loaded } from "@/app/_components/states";
import { type Connection, ConnectionDialog } from "./connection-dialog";
import { TestButton } from "./test-button";

export default function ConnectionsPage(): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const [editing, setEditing] = useState<{ saved?: Connection }>();
  const query = useQuery(trpc.connection.list.queryOptions());
  return (
    <Screen
      title={t("shell.nav.connections")}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setEditing({})}>
          {t("connections.add")}
        </Button>
      }
    >
      <Loaded query={query}>
        {(connections) =>
          connections.length === 0 ? (
            <Empty icon={Cable} title={t("connections.empty")} hint={t("connections.emptyHint")} />
          ) : (
            <Rows>
              {connections.map((connection) => {
                const { name, baseUrl, concurrency, headerNames, usedBy, auth, honoursKeys, allowed } = connection;
                const flows = usedBy.length > 0 && format.list(usedBy);
                return (
                  <Row
                    key={name}
                    title={name}
                    badges={
                      <>
                        {!honoursKeys && <Badge tone="warn">{t("connections.keys.ignored")}</Badge>}
                        {allowed && <Badge tone="neutral">{t("connections.allowed.restricted")}</Badge>}
                      </>
                    }
                    facts={[
                      baseUrl,
                      t("connections.atOnce", { concurrency }),
                      auth && t(`connections.auth.types.${auth.type}`),
                      ...headerNames,
                      flows && t("connections.usedBy", { flows }),
                    ]}
                  >
                    <TestButton name={name} />
                    <IconButton
                      icon={Pencil}
                      label={t("common.editItem", { item: name })}
                      onClick={() => setEditing({ saved: connection })}
                    />
                    <RemoveButton
                      item={name}
                      warning={flows && t("connections.removeWarning", { flows })}
                      remove={(key) => api.connection.remove.mutate({ name, evenIfUsed: !!flows, ...key })}
                    />
                  </Row>
                );
              })}
            </Rows>
          )
        }
      </Loaded>
      {editing && <ConnectionDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Screen>
  );
}
