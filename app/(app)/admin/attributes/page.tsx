"use client";

import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Tags } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api, trpc } from "@/app/_api/trpc";
import { Badge } from "@/app/_components/badge";
import { Button, IconButton } from "@/app/_components/button";
import { RemoveButton } from "@/app/_components/remove-button";
import { Row, Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty, Loaded } from "@/app/_components/states";
import type { Attribute } from "@/server/core/definition/attribute";
import { AttributeDialog } from "./attribute-dialog";

export default function AttributesPage(): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const query = useQuery(trpc.directory.attributes.queryOptions(undefined, { refetchOnMount: "always" }));
  const uses = useQuery(trpc.directory.attributeUses.queryOptions(undefined, { refetchOnMount: "always" })).data;
  const [editing, setEditing] = useState<{ attribute?: Attribute }>();

  function rowOf(attribute: Attribute): ReactNode {
    const { key, label, type } = attribute;
    const flows = uses?.[key];
    const usedBy = flows && t("people.attributes.usedBy", { flows: format.list(flows) });
    return (
      <Row
        key={key}
        title={label}
        badges={attribute.private && <Badge tone="warn">{t("people.attributes.private")}</Badge>}
        facts={[key, t(`formDesigner.types.${type}`), usedBy]}
      >
        <IconButton
          icon={Pencil}
          label={t("common.editItem", { item: label })}
          onClick={() => setEditing({ attribute })}
        />
        <RemoveButton
          item={label}
          warning={t(flows ? "people.attributes.cannotRemove" : "people.attributes.removeWarning")}
          remove={(idempotency) => api.directory.removeAttribute.mutate({ key, ...idempotency })}
        />
      </Row>
    );
  }

  return (
    <Screen
      title={t("shell.nav.attributes")}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setEditing({})}>
          {t("people.attributes.add")}
        </Button>
      }
    >
      <Loaded query={query}>
        {(attributes) =>
          attributes.length === 0 ? (
            <Empty icon={Tags} title={t("people.attributes.empty")} hint={t("people.attributes.hint")} />
          ) : (
            <>
              <p className="text-muted">{t("people.attributes.hint")}</p>
              <Rows>{attributes.map(rowOf)}</Rows>
            </>
          )
        }
      </Loaded>
      {editing && (
        <AttributeDialog saved={editing.attribute} others={query.data ?? []} onClose={() => setEditing(undefined)} />
      )}
    </Screen>
  );
}
