"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent } from "@/app/_api/intent";
import { api, trpc } from "@/app/_api/trpc";
import { useAddress } from "@/app/_components/address";
import { Button } from "@/app/_components/button";
import { Input, Labelled, Select } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { RemoveButton } from "@/app/_components/remove-button";
import { Screen } from "@/app/_components/screen";
import { SettingsForm } from "@/app/_components/settings-form";
import { Loaded } from "@/app/_components/states";
import { CalendarForm } from "./calendar-form";

export default function CalendarPage(): ReactNode {
  const t = useTranslations();
  const [{ name = "" }, choose] = useAddress<"name">();
  const [adding, setAdding] = useState(false);
  const { data: calendars = [] } = useQuery(trpc.directory.calendars.queryOptions());
  const named = calendars.map(({ name, people }) => ({
    value: name,
    label: `${name} · ${t("people.count", { count: people })}`,
  }));

  return (
    <Screen
      title={t("shell.nav.calendar")}
      actions={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t("calendar.add")}
        </Button>
      }
    >
      {(name || calendars.length > 0) && (
        <div className="flex max-w-lg items-end gap-2">
          <Labelled label={t("people.calendar")} className="min-w-0 flex-1">
            <Select
              value={name}
              options={[{ value: "", label: t("calendar.company") }, ...named]}
              onChange={(name) => choose({ name })}
            />
          </Labelled>
          {name && (
            <RemoveButton
              item={name}
              remove={(key) => api.directory.removeCalendar.mutate({ name, ...key }).then(() => choose({ name: "" }))}
            />
          )}
        </div>
      )}
      <Editor key={name} name={name} />
      {adding && <AddDialog onAdded={(name) => choose({ name })} onClose={() => setAdding(false)} />}
    </Screen>
  );
}

function Editor({ name }: { name: string }): ReactNode {
  const query = useQuery(
    trpc.directory.calendar.queryOptions({ name: name || undefined }, { refetchOnMount: "always" }),
  );
  return (
    <Loaded key={`${query.isFetchedAfterMount}`} query={query}>
      {(calendar) => (
        <SettingsForm saved={calendar}>
          {(saved, onSaved) => <CalendarForm saved={saved} onSaved={onSaved} />}
        </SettingsForm>
      )}
    </Loaded>
  );
}

function AddDialog({ onAdded, onClose }: { onAdded: (name?: string) => void; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const [name, setName] = useState("");
  const add = useIntent(
    async (name: string, key) => {
      const { timeZone, weekdays, hours } = await api.directory.calendar.query();
      return api.directory.saveCalendar.mutate({ name, timeZone, weekdays, hours, isNew: true, ...key });
    },
    (added) => {
      onAdded(added.name);
      onClose();
    },
  );
  return (
    <FormDialog
      title={t("calendar.add")}
      description={t("calendar.addHint")}
      intent={add}
      onSubmit={() => add.mutate(name)}
      onClose={onClose}
    >
      <Labelled label={t("calendar.name")} required>
        <Input required maxLength={200} value={name} onChange={setName} />
      </Labelled>
    </FormDialog>
  );
}
