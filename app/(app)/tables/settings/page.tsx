"use client";

import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_api/trpc";
import { useAddress } from "@/app/_components/address";
import { RemoveButton } from "@/app/_components/remove-button";
import { Screen } from "@/app/_components/screen";
import { toast } from "@/app/_components/toasts";
import { type Table, tablePath } from "@/app/_tables/table";
import { TableBody, TableScreen } from "../table-screen";
import { DefinitionForm } from "./definition-form";

/** With no table in the address, it makes a new one. */
export default function TableSettingsPage(): ReactNode {
  const t = useTranslations("tables");
  const router = useRouter();
  const [{ table: name }] = useAddress<"table">();
  if (!name) {
    return (
      <Screen title={t("add")}>
        <DefinitionForm onSaved={(table) => router.push(tablePath("rows", table.name))} />
      </Screen>
    );
  }
  return (
    <TableScreen
      tab="settings"
      actions={(table) =>
        table.isOwner && (
          <RemoveButton
            item={table.title}
            warning={t("settings.removeWarning", { count: table.rowCount })}
            remove={(key) => api.table.remove.mutate({ name, ...key }).then(() => router.push("/tables"))}
          />
        )
      }
    >
      {(table) => <Settings table={table} />}
    </TableScreen>
  );
}

function Settings({ table }: { table: Table }): ReactNode {
  const t = useTranslations();
  // After a save the form begins again from the result, which may hold others' changes.
  const [saved, setSaved] = useState(table);
  return (
    <TableBody>
      <DefinitionForm
        key={saved.revision}
        saved={saved}
        onSaved={(result) => {
          const flows = result.stoppedFlows.join(", ");
          if (flows) toast(t("tables.settings.stoppedFlows", { flows }), "warn");
          else toast(t("common.saved"));
          setSaved(result);
        }}
      />
    </TableBody>
  );
}
