"use client";

import { useQuery } from "@tanstack/react-query";
import { Cable, Pencil, Plus } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { via } from "@/app/_api/intent";
import { api, type Outputs, trpc } from "@/app/_api/trpc";
import { Button, IconButton } from "@/app/_components/button";
import { Input, Labelled, Tick } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { useDraft } from "@/app/_components/draft";
import { type Pair, PairsInput } from "@/app/_components/pairs-input";
import { RemoveButton } from "@/app/_components/remove-button";
import { Row, Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty, Loaded } from "@/app/_components/states";

type Connection = Outputs["connection"]["list"][number];

export default function ConnectionsPage(): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const [editing, setEditing] = useState<Partial<Connection>>();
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
                const { name, baseUrl, concurrency, headerNames, usedBy } = connection;
                const flows = usedBy.length > 0 && format.list(usedBy);
                return (
                  <Row
                    key={name}
                    title={name}
                    facts={[
                      baseUrl,
                      t("connections.atOnce", { concurrency }),
                      ...headerNames,
                      flows && t("connections.usedBy", { flows }),
                    ]}
                  >
                    <IconButton
                      icon={Pencil}
                      label={t("common.editItem", { item: name })}
                      onClick={() => setEditing(connection)}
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
      {editing && <ConnectionDialog connection={editing} onClose={() => setEditing(undefined)} />}
    </Screen>
  );
}

function ConnectionDialog({
  connection,
  onClose,
}: {
  connection: Partial<Connection>;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { name = "", baseUrl = "", concurrency = "", headerNames = [] } = connection;
  const [draft, bind] = useDraft({ name, baseUrl, concurrency: String(concurrency), headers: [] as Pair[] });
  const [keepHeaders, setKeepHeaders] = useState(headerNames.length > 0);
  const save = useEdit(
    name ? { baseUrl, concurrency: connection.concurrency } : undefined,
    via(api.connection.save),
    onClose,
  );

  function submit(): void {
    const headers = keepHeaders ? undefined : Object.fromEntries(draft.headers);
    save.mutate({ ...draft, headers, concurrency: Number(draft.concurrency) || undefined, isNew: !name });
  }

  return (
    <FormDialog
      title={name ? t("common.editItem", { item: name }) : t("connections.add")}
      intent={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <Labelled label={t("connections.name")} help={t("connections.nameHelp")} required>
        <Input required disabled={!!name} {...bind("name")} />
      </Labelled>
      <Labelled label={t("connections.baseUrl")} required>
        <Input required type="url" {...bind("baseUrl")} />
      </Labelled>
      <Labelled label={t("connections.concurrency")}>
        <Input type="number" min={1} {...bind("concurrency")} />
      </Labelled>
      <Labelled group label={t("connections.headers")} help={t("connections.headersHelp")}>
        {headerNames.length > 0 && (
          <Tick checked={keepHeaders} onChange={setKeepHeaders}>
            {t("connections.keepHeaders", { names: format.list(headerNames) })}
          </Tick>
        )}
        {!keepHeaders && (
          <PairsInput
            sides={[
              { label: t("connections.header"), autoComplete: "off" },
              { label: t("form.otherValue"), type: "password", autoComplete: "new-password" },
            ]}
            addLabel={t("connections.addHeader")}
            {...bind("headers")}
          />
        )}
      </Labelled>
    </FormDialog>
  );
}
